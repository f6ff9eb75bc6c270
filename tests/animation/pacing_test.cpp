#include "fixtures.hpp"

using namespace test;

namespace {

// A character whose one joint slides along x at a metre a second, so that its palette tells the time.
struct Slider {
    sb::Skeleton<> skeleton{chain_rig(1)};
    sb::PacedPalette palette;
    int poses = 0;
    double posed_up_to = 0;

    explicit Slider(std::uint32_t number) : palette(1, number) {
        skeleton.play(slide(skeleton.rig(), {}, x_axis * 100.0f, 100));
    }

    bool update(float dt, float interval) {
        skeleton.advance(dt);
        return palette.update(dt, interval, [&](sb::PoseRequest request, std::span<glm::mat4> matrices) {
            skeleton.sample_ahead(request.ahead);
            sb::local_to_model(skeleton.pose(), matrices);
            ++poses;
            posed_up_to += request.elapsed;
        });
    }
    [[nodiscard]] float shown() const {
        glm::mat4 matrix{0};
        palette.write({&matrix, 1}, sb::Transform{y_axis}.matrix());
        return matrix[3].y == 1 ? matrix[3].x : not_a_number;
    }
};

} // namespace

TEST_CASE("a paced palette shows the present, at any frame rate and through changes of pace") {
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        CAPTURE(seed);
        sb::Random random{seed};
        Slider slider{seed};
        float interval = 0.2f;
        for (int i = 0; i < 300; ++i) {
            const float intervals[] = {0, 0.05f, 0.2f, 1, -1, not_a_number, infinite};
            if (below(random, 15) == 0) interval = intervals[below(random, 7)];
            const float steps[] = {
                1.0f / 20, frame, 1.0f / 240, random.uniform(0, 0.4f), i > 0 ? 0 : frame, i > 0 ? not_a_number : frame};
            slider.update(steps[below(random, 8) == 0 ? 3 + below(random, 3) : seed % 3], interval);
            REQUIRE(gap(slider.shown(), slider.skeleton.states()[0].time()) < 1e-4f);
            REQUIRE((slider.palette.share() >= 0 && slider.palette.share() <= 1));
        }
    }
}

TEST_CASE("paced characters are posed at their rate, and spread over the frames") {
    std::vector<Slider> crowd;
    crowd.reserve(400);
    for (std::uint32_t i = 0; i < 400; ++i) crowd.emplace_back(i).update(frame, 0.125f);
    for (int i = 0; i < 120; ++i) {
        int posed = 0;
        for (Slider& slider : crowd) posed += slider.update(frame, 0.125f) ? 1 : 0;
        REQUIRE(gap(static_cast<float>(posed), 400 * frame / 0.125f) < 5);
    }
    for (const Slider& slider : crowd) {
        REQUIRE(slider.poses == 2 + 16);
        REQUIRE(gap(static_cast<float>(slider.posed_up_to), slider.palette.to()[0][3].x) < 1e-4f);
    }
}

TEST_CASE("sample_ahead gives the pose that advancing will, and changes no clock") {
    sb::Random random{3};
    const sb::Rig rig = random_rig(random, 150, 2);
    sb::Skeleton<> skeleton{rig};
    skeleton.play(*sb::Clip::create(rig, random_clip(random, rig)), {.speed = 1.5f, .weight = 0.3f, .sync = true});
    skeleton.play(*sb::Clip::create(rig, random_clip(random, rig)), {.weight = 0.5f, .sync = true});
    skeleton.play(*sb::Clip::create(rig, random_clip(random, rig)),
                  {.speed = -2, .loop = false, .weight = 0.4f, .layer = 1});
    skeleton.update(frame);
    for (const float ahead : {0.1f, 0.9f, 4.3f}) {
        sb::Skeleton<> later = skeleton;
        later.update(ahead);
        const float time = skeleton.states()[0].time();
        skeleton.sample_ahead(ahead);
        CHECK(gap(skeleton.pose(), later.pose()) < 1e-3f);
        CHECK(skeleton.states()[0].time() == time);
    }
}
