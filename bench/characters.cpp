// Our side of every character benchmark, and plain scalar GLM.
#include "assets.hpp"

#include <reference.hpp>
#include <sparkbone/animation_tools.hpp>
#include <sparkbone/particles/effect.hpp>

namespace bench {
namespace {

Work our_crowd(const sb::Clip (&clips)[2]) {
    using Crowd = std::vector<sb::Skeleton<sb::Linear>>;
    return work_on(std::make_shared<Crowd>(crowd(1000, clips)), 1000, [](Crowd& all) { sb::update_all(all, frame); });
}

struct ScalarCrowd {
    sb::ClipDesc clips[2] = {character().clips[0].to_desc(), character().clips[1].to_desc()};
    std::vector<Member> members;
    std::vector<std::vector<glm::mat4>> matrices{1000};
    reference::Locals poses[2];

    void step() {
        const sb::Rig& rig = character().model.rig;
        for (std::size_t i = 0; i < members.size(); ++i) {
            for (std::size_t c = 0; c < 2; ++c) {
                members[i].times[c] = std::fmod(members[i].times[c] + frame, clips[c].duration);
                reference::sample(rig, clips[c], members[i].times[c], poses[c]);
            }
            for (std::size_t joint = 0; joint < rig.size(); ++joint)
                poses[0][joint] = reference::blend(poses[0][joint], poses[1][joint], members[i].mix);
            reference::to_model(rig, poses[0], matrices[i]);
        }
    }
};

Work scalar_crowd(bool folded) {
    auto all = std::make_shared<ScalarCrowd>();
    for (std::size_t c = 0; !folded && c < 2; ++c) all->clips[c] = tracks_as_in_file(c);
    for (std::size_t i = 0; i < 1000; ++i) all->members.push_back(member(i));
    require_same_crowd(
        "scalar GLM", 1e-4, [&] { all->step(); },
        [&](std::size_t i, std::size_t joint) { return glm::vec3{all->matrices[i][joint][3]}; });
    return work_on(all, 1000, [](ScalarCrowd& it) { it.step(); });
}

Work sampling(const sb::Clip& clip, const std::vector<float>& times) {
    return work_on(std::make_shared<sb::Pose>(clip.rig()), static_cast<double>(times.size()), [=](sb::Pose& pose) {
        for (const float time : times) sb::sample(clip, time, pose);
    });
}

Work skinning(bool normalize) {
    const std::size_t count = character().mesh.positions.size();
    return work_on(std::make_shared<std::vector<glm::vec3>>(2 * count), static_cast<double>(count),
                   [=](std::vector<glm::vec3>& out) {
                       sb::skin(sb::SkinInput::from(character().mesh), character().palette,
                                {std::span{out}.first(count), std::span{out}.last(count), {}, normalize});
                   });
}

void print_mocap_compression() {
    const sb::Result<sb::Model> mocap = corpus_model("02_01.bvh");
    if (!mocap) {
        std::puts("  skipped: the corpus is not there");
        return;
    }
    // End sites are not counted as joints, though they are measured.
    constexpr double raw_bytes = 40.0 * 31 * 343;
    constexpr float metre = 1 / 0.0564f;
    for (const float millimetres : {1.0f, 0.1f}) {
        const sb::CompressedClip small =
            *sb::compress(mocap->clips[0], {.tolerance = millimetres * metre / 1000, .distance = 0.03f * metre});
        std::printf("  at %g mm: %zu bytes, %.1f:1, error %.3f mm\n", millimetres, small.clip.size_bytes(),
                    raw_bytes / static_cast<double>(small.clip.size_bytes()), small.error / metre * 1000);
    }
}

void print_memory() {
    std::size_t bytes = 0;
    sb::Allocator counting{.context = &bytes};
    counting.allocate = [](void* total, std::size_t size, std::size_t alignment) {
        *static_cast<std::size_t*>(total) += size;
        return sb::Allocator{}.allocate(nullptr, size, alignment);
    };
    for (const std::size_t count : {1000U, 10'000U}) {
        const sb::Skeleton<> one{character().model.rig, {}, {}, counting};
        bytes = 0;
        const std::vector all(count, one);
        std::printf("  %zu characters: %zu bytes each\n", all.size(), bytes / count + sizeof one);
    }
    for (const std::size_t count : {100'000U, 1'000'000U}) {
        bytes = 0;
        const sb::Effect effect{{.system = {.capacity = count}}, counting};
        std::printf("  %zu particles: %.1f bytes each\n", count,
                    static_cast<double>(bytes) / static_cast<double>(count));
    }
}

const Registration registration{[] {
    add("crowd", [] { return our_crowd(character().clips); });
    add("crowd, compressed", [] {
        const sb::Clip compressed[] = {sb::compress(character().clips[0])->clip,
                                       sb::compress(character().clips[1])->clip};
        return our_crowd(compressed);
    });
    add("scalar GLM", [] { return scalar_crowd(false); });
    add("scalar GLM, our folded tracks", [] { return scalar_crowd(true); });
    add("seek compressed", [] { return sampling(sb::compress(character().clips[0])->clip, character().random_times); });
    add("play compressed", [] { return sampling(sb::compress(character().clips[0])->clip, character().frame_times); });
    add("skinning", [] { return skinning(false); });
    add("skinning, normalised", [] { return skinning(true); });
    add_report("compression of 02_01.bvh, against 40 bytes per joint per frame (target 10:1 at 1 mm)",
               print_mocap_compression);
    add_report("memory", print_memory);
}};

} // namespace
} // namespace bench
