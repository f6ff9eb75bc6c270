#include "app.hpp"

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace example {

App::App(const AppOptions& options, const std::string& title, glm::ivec2 size, int samples)
    : title_(title), screenshot_(options.screenshot.value_or("")),
      frames_(options.screenshot && options.frames == 0 ? 1 : options.frames),
      visible_(screenshot_.empty() && !(options.unseen && frames_ > 0)), samples_(samples),
      context_(title, size, visible_, options.es) {
    glGenFramebuffers(2, framebuffers_);
    glGenRenderbuffers(3, renderbuffers_);
    glGenTextures(1, &depth_texture_);
    resize(size);
}

App::~App() {
    glDeleteFramebuffers(2, framebuffers_);
    glDeleteRenderbuffers(3, renderbuffers_);
    glDeleteTextures(1, &depth_texture_);
}

void App::resize(glm::ivec2 size) {
    if (size == size_) return;
    size_ = size;
    for (std::size_t i = 0; i < 3; ++i) {
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[i / 2]);
        glBindRenderbuffer(GL_RENDERBUFFER, renderbuffers_[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, i < 2 ? samples_ : 0,
                                         i == 1 ? GL_DEPTH_COMPONENT24 : GL_RGBA8, size.x, size.y);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 1 ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  renderbuffers_[i]);
    }
    glBindTexture(GL_TEXTURE_2D, depth_texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size.x, size.y, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT,
                 nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth_texture_, 0);
}

void App::resolve(GLbitfield what) const {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[1]);
    glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, what, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers_[1]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers_[0]);
}

bool App::next_frame() {
    if (frame_ > 0 && visible_) {
        resolve(GL_COLOR_BUFFER_BIT);
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        if (!context_.present(input_)) return false;
        resize(context_.size());
    }
    if (frames_ > 0 && frame_ == frames_) {
        if (const GLenum error = glGetError(); error != GL_NO_ERROR)
            quit("OpenGL reported error " + std::to_string(error));
        if (screenshot_.empty()) return false;
        if (stbi_write_png(screenshot_.c_str(), size_.x, size_.y, 3, read_pixels().data(), 0) == 0)
            quit("cannot write " + screenshot_);
        std::printf("%s\n", screenshot_.c_str());
        return false;
    }
    const auto now = std::chrono::steady_clock::now();
    if (frames_ == 0 && frame_ > 0) dt_ = std::min(std::chrono::duration<float>(now - last_frame_).count(), 0.25f);
    last_frame_ = now;
    time_ += dt_;
    ++frame_;
    return true;
}

void App::clear(const glm::vec3& color) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffers_[0]);
    glViewport(0, 0, size_.x, size_.y);
    glEnable(GL_DEPTH_TEST);
    glClearColor(color.r, color.g, color.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

GLuint App::capture_depth() const {
    resolve(GL_DEPTH_BUFFER_BIT);
    return depth_texture_;
}

std::vector<std::uint8_t> App::read_pixels() const {
    resolve(GL_COLOR_BUFFER_BIT);
    const auto width = static_cast<std::size_t>(size_.x);
    std::vector<std::uint8_t> row(4 * width); // OpenGL ES reads only RGBA.
    std::vector<std::uint8_t> pixels;
    for (int y = size_.y; y-- > 0;) {
        glReadPixels(0, y, size_.x, 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
        for (std::size_t x = 0; x < width; ++x) pixels.insert(pixels.end(), &row[4 * x], &row[4 * x + 3]);
    }
    return pixels;
}

void App::set_status(const std::string& status) {
    context_.set_title(title_ + ": " + status);
    std::printf("%s\n", status.c_str());
}

void Orbit::steer(const Input& input, float dt) {
    const glm::vec2 turn =
        input.mouse_moved * 0.006f + glm::vec2{input.axis('>', '<'), input.axis('v', '^')} * (1.5f * dt);
    const float yaw = std::atan2(offset.x, offset.z) - turn.x;
    const float pitch = glm::clamp(std::asin(glm::normalize(offset).y) + turn.y, 0.02f, 1.5f);
    const float distance = glm::length(offset) * std::exp(input.axis('E', 'Q') * dt - input.wheel * 0.1f);
    offset = glm::vec3{std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)} * distance;
}

sb::gl::Camera Orbit::camera(float aspect) const {
    const float distance = glm::length(offset);
    return {glm::lookAt(target + offset, target, {0, 1, 0}),
            glm::perspective(glm::radians(45.0f), aspect, distance / 30, distance * 60)};
}

} // namespace example
