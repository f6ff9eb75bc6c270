#pragma once

#include "app_options.hpp"
#include "context.hpp"
#include "quit.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <sparkbone/gl.hpp>

#include <chrono>

namespace example {

/// A window and its frame loop.
class App {
public:
    /// With 0 `samples`, edges are not smoothed.
    App(const AppOptions& options, const std::string& title, glm::ivec2 size, int samples = 4);
    App(const App&) = delete;
    App& operator=(const App&) = delete;
    ~App();

    /// Finishes the last frame and starts the next. Returns false when the program should end.
    bool next_frame();
    /// False on frames that nobody will see, which need only be simulated.
    [[nodiscard]] bool drawing() const { return visible_ || (!screenshot_.empty() && frame_ + 1 >= frames_); }
    /// Binds the frame's target, with depth testing on, and clears it.
    void clear(const glm::vec3& color) const;
    /// A copy of the depth drawn so far, as a texture.
    [[nodiscard]] GLuint capture_depth() const;
    /// What has been drawn: RGB, from the top row.
    [[nodiscard]] std::vector<std::uint8_t> read_pixels() const;
    void set_status(const std::string& status);

    [[nodiscard]] float dt() const { return dt_; }
    [[nodiscard]] float time() const { return static_cast<float>(time_); }
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] float aspect() const { return static_cast<float>(size_.x) / static_cast<float>(size_.y); }
    [[nodiscard]] Input& input() { return input_; }
    [[nodiscard]] Context& context() { return context_; }

private:
    void resize(glm::ivec2 size);
    void resolve(GLbitfield what) const;

    std::string title_;
    std::string screenshot_;
    std::size_t frames_;
    bool visible_;
    int samples_;
    Context context_;
    Input input_;
    glm::ivec2 size_{0};
    std::size_t frame_ = 0;
    float dt_ = 1.0f / 60;
    double time_ = 0;
    std::chrono::steady_clock::time_point last_frame_;
    GLuint framebuffers_[2] = {};  // Multisampled, and resolved.
    GLuint renderbuffers_[3] = {}; // Multisampled colour and depth, and resolved colour.
    GLuint depth_texture_ = 0;
};

/// A camera that circles a point, with Y up. Dragging or the arrow keys turn it, and the wheel or Q and E zoom.
struct Orbit {
    glm::vec3 target{0};
    glm::vec3 offset{0, 0, 1};

    void steer(const Input& input, float dt);
    [[nodiscard]] sb::gl::Camera camera(float aspect) const;
};

} // namespace example
