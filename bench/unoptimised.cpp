// The simulation of the two reference scenes, as a debug build runs it.
#include <fountain.hpp>
#include <sparkbone/animation.hpp>
#include <support/figure.hpp>

#include <chrono>

namespace sb = sparkbone;

namespace {

constexpr float frame = 1.0f / 60;

template <std::invocable<> Step> void report(const char* scene, Step step) {
    constexpr int frames = 120;
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < frames; ++i) step();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / frames;
    std::printf("  %s: %.2f ms a frame, %s\n", scene, seconds * 1000, seconds < frame ? "met" : "MISSED");
}

} // namespace

int main() {
    std::puts("unoptimised (target 60 Hz)");
    sb::ParticleSystem fountain{example::fountain_desc, example::fountain_birth, example::fountain_step};
    fountain.prewarm(10);
    report("the fountain", [&] { fountain.update(frame); });

    const sb::Model figure = example::make_figure(0.08f);
    sb::Skeleton<> walker{figure.rig};
    sb::FootPlacer feet = *sb::FootPlacer::create(figure.rig);
    sb::Transform world;
    std::vector<glm::mat4> palette(figure.skins[0].joints.size());
    walker.play(*figure.find_clip("Walk"));
    report("the walker, up to its palette", [&] {
        world.translation.z += example::figure_walk_speed * frame;
        walker.advance(frame);
        walker.sample();
        feet.apply(walker.pose(), world, frame, [](glm::vec3) { return std::nullopt; });
        walker.update_matrices();
        sb::skin_matrices(figure.skins[0], walker.model_matrices(), palette, world.matrix());
    });
}
