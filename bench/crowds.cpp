// Other forms of the character frame: cold clips, a model-space layer, and ten times the crowd, in full and paced.
#include "character_frame.hpp"

#include <sparkbone/animation_tools.hpp>

namespace bench {
namespace {

Work full_frame(std::size_t count, std::span<const ClipSet> sets) {
    return frames_of(std::make_shared<CharacterFrame>(count, sets), static_cast<double>(count));
}

Work sampling_with(const sb::PlayOptions& attack) {
    auto people = std::make_shared<std::vector<Person>>();
    for (std::size_t i = 0; i < 1000; ++i) people->emplace_back(i, cast().clips, attack);
    return work_on(people, 1000, [](std::vector<Person>& all) {
        for (Person& person : all) person.skeleton.sample();
    });
}

struct PacedOptions {
    bool far_ik = false; // Whether the farthest, a few pixels tall, still get their feet placed and their heads turned.
    bool mix_here = false; // Whether palettes are mixed on the CPU, or left to the vertex shader.
};

/// A tenth are posed on every frame, three tenths 15 times a second and six tenths 7.5 times. Every character's
/// machine, clocks, events and root motion run on every frame.
struct PacedCrowd {
    static constexpr std::size_t count = 10'000;

    const Cast& shared = cast();
    std::vector<Person> people;
    std::vector<sb::PacedPalette> palettes;
    std::vector<float> shares = std::vector<float>(count);
    std::vector<glm::mat4> mixed;
    bool far_ik;

    explicit PacedCrowd(const PacedOptions& options)
        : mixed(options.mix_here ? count * shared.skin.joints.size() : 0), far_ik(options.far_ik) {
        people.reserve(count);
        for (std::uint32_t i = 0; i < count; ++i) {
            people.emplace_back(i, shared.clips);
            palettes.emplace_back(shared.skin.joints.size(), i);
        }
    }

    static float interval_of(std::size_t index) {
        return index % 10 == 0 ? 0 : (index % 10 < 4 ? 1.0f / 15 : 1.0f / 7.5f);
    }

    void step() {
        for (std::size_t i = 0; i < count; ++i) {
            Person& person = people[i];
            const glm::vec3 before = person.world.translation;
            person.move();
            palettes[i].update(frame, interval_of(i), [&](sb::PoseRequest request, std::span<glm::mat4> palette) {
                sb::Transform then = person.world;
                then.translation += (then.translation - before) * (request.ahead / frame);
                person.skeleton.sample_ahead(request.ahead);
                if (far_ik || interval_of(i) < 0.1f) {
                    person.placer.apply(person.skeleton.pose(), then, request.elapsed, Person::ground);
                    person.look(shared);
                }
                person.skeleton.update_matrices();
                sb::skin_matrices(shared.skin, person.skeleton.model_matrices(), palette);
            });
            shares[i] = palettes[i].share();
            if (!mixed.empty()) palettes[i].write(std::span{mixed}.subspan(i * palettes[i].size()));
        }
    }
};

/// Footsteps and places must be exactly those of the full frame, and the hips close to them. A foot locks at
/// another moment at a lower rate, so single characters can differ by more.
Work paced_crowd(const PacedOptions& options) {
    auto crowd = std::make_shared<PacedCrowd>(options);
    CharacterFrame full{200, {&cast().clips, 1}};
    NoStopwatch none;
    for (int i = 0; i < 40; ++i) {
        crowd->step();
        full.step(none);
    }
    const sb::Skin& skin = cast().skin;
    const auto hips = static_cast<std::size_t>(std::find(skin.joints.begin(), skin.joints.end(), cast().body.hips) -
                                               skin.joints.begin());
    double total = 0;
    std::vector<glm::mat4> shown(skin.joints.size());
    for (std::size_t i = 0; i < full.people.size(); ++i) {
        const Person& ours = crowd->people[i];
        require_agreement("paced footsteps", ours.footsteps == full.people[i].footsteps ? 0 : 1, 0);
        require_agreement("paced places", glm::distance(ours.world.translation, full.people[i].world.translation),
                          1e-5);
        crowd->palettes[i].write(shown);
        const glm::vec4 joint = glm::inverse(skin.inverse_binds[hips])[3];
        const float apart = glm::distance(shown[hips] * joint, full.palette_of(i)[hips] * joint);
        if (PacedCrowd::interval_of(i) == 0) require_agreement("near hips", apart, 1e-3);
        if (options.far_ik || PacedCrowd::interval_of(i) < 0.1f) total += apart;
    }
    require_agreement("paced hips, on average", total / static_cast<double>(full.people.size()), 0.04);
    return work_on(crowd, PacedCrowd::count, [](PacedCrowd& it) { it.step(); });
}

const Registration registration{[] {
    add("character frame, cold", [] { return full_frame(1000, cold_clip_sets()); });
    add("character frame, 10,000", [] { return full_frame(10'000, {&cast().clips, 1}); });
    add("paced crowd", [] { return paced_crowd({}); });
    add("paced crowd, far IK", [] { return paced_crowd({.far_ik = true}); });
    add("paced crowd, mixed", [] { return paced_crowd({.mix_here = true}); });
    add("local-space layer", [] { return sampling_with({}); });
    add("model-space layer", [] { return sampling_with({.model_space = true}); });
    add("model-space layer, fading", [] { return sampling_with({.weight = 0.6f, .model_space = true}); });
}};

} // namespace

const std::vector<ClipSet>& cold_clip_sets() {
    static const std::vector<ClipSet> sets = [] {
        ClipSet compressed;
        for (std::size_t i = 0; i < 4; ++i) compressed[i] = sb::compress(cast().clips[i])->clip;
        std::vector<ClipSet> copies(250);
        for (ClipSet& set : copies)
            for (std::size_t i = 0; i < 4; ++i)
                set[i] = sb::detail::Access::make<sb::Clip>(
                    sb::detail::open_clip(cast().rig, sb::detail::data_of(compressed[i]).block.span(), {}));
        return copies;
    }();
    return sets;
}

} // namespace bench
