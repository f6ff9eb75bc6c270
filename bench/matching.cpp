// Motion matching on the corpus's capture, with the queries of the steering script.
#include "harness.hpp"

#include <support/steering_script.hpp>
#include <support/takes.hpp>

#include <filesystem>

namespace bench {
namespace {

/// Each copy plays at another pace, so that no two frames are the same.
example::Takes capture(int copies) {
    example::Takes takes = example::or_quit(example::load_takes(CORPUS "/capture"));
    const std::vector<sb::MotionTake> originals = takes.desc.takes;
    for (int copy = 1; copy < copies; ++copy)
        for (const sb::MotionTake& take : originals) {
            const float stretch = 1 + static_cast<float>(copy % 2 == 0 ? copy : -copy - 1) * 0.02f;
            sb::ClipDesc desc = take.clip.to_desc();
            desc.duration *= stretch;
            for (sb::Track& track : desc.tracks)
                for (float& time : track.times) time *= stretch;
            takes.desc.takes.push_back({example::or_quit(sb::Clip::create(take.clip.rig(), desc))});
        }
    takes.desc.tolerance = 0;
    return takes;
}

struct Searches {
    sb::MotionDatabase database;
    std::size_t width = database.feature_count();
    std::vector<float> queries;
    std::vector<float> rows; // Of the frames that may be entered.
    std::vector<std::uint32_t> frames;
    std::uint32_t found = 0;

    explicit Searches(int copies) : database(example::or_quit(example::build_database(capture(copies)))) {
        example::SteeredCharacter character{sb::MotionMatcher{database}};
        const example::SteeringScript script;
        for (int step = 0; step < 3600; ++step) {
            character.update(frame, script.velocity(static_cast<float>(step) * frame));
            if (step % 6 != 0) continue;
            queries.resize(queries.size() + width);
            character.matcher.query(std::span{queries}.last(width));
        }
        for (std::uint32_t i = 0; i < database.size(); ++i) {
            if (!database.frame(i).may_enter) continue;
            frames.push_back(i);
            rows.resize(rows.size() + width);
            database.features(i, std::span{rows}.last(width));
        }
    }

    [[nodiscard]] std::size_t count() const { return queries.size() / width; }
    [[nodiscard]] std::uint32_t by_index(std::size_t query) const {
        return database.search(std::span{queries}.subspan(query * width, width)).value_or(sb::MotionMatch{}).frame;
    }
    [[nodiscard]] std::uint32_t by_brute_force(std::size_t query) const {
        sb::MotionMatch best{0, sb::endless};
        for (std::size_t row = 0; row < frames.size(); ++row) {
            float cost = 0;
            for (std::size_t i = 0; i < width; ++i) {
                const float apart = rows[row * width + i] - queries[query * width + i];
                cost += apart * apart;
            }
            if (cost < best.cost) best = {frames[row], cost};
        }
        return best.frame;
    }
};

Work searches(int copies, bool indexed) {
    auto scene = std::make_shared<Searches>(copies);
    double differing = 0;
    for (std::size_t i = 0; i < scene->count(); ++i)
        differing += scene->by_index(i) != scene->by_brute_force(i) ? 1 : 0;
    require_agreement("the search and brute force", differing, 0);
    return work_on(scene, static_cast<double>(scene->count()), [indexed](Searches& it) {
        for (std::size_t i = 0; i < it.count(); ++i) it.found += indexed ? it.by_index(i) : it.by_brute_force(i);
    });
}

Work building(int copies) {
    auto takes = std::make_shared<example::Takes>(capture(copies));
    const auto frames = static_cast<double>(example::build_database(*takes)->size());
    return work_on(takes, frames, [](const example::Takes& it) { example::or_quit(example::build_database(it)); });
}

const Registration registration{[] {
    if (!std::filesystem::exists(CORPUS "/capture")) return;
    add("motion search", [] { return searches(1, true); });
    add("motion search, brute force", [] { return searches(1, false); });
    add("motion search, ten times", [] { return searches(10, true); });
    add("motion database", [] { return building(1); });
    add("motion database, ten times", [] { return building(10); });
    add_report("motion database sizes", [] {
        for (const int copies : {1, 10}) {
            const sb::MotionDatabase database = *example::build_database(capture(copies));
            std::printf("%zu frames of motion: %zu bytes each beside the clips\n", database.size(),
                        database.index_bytes() / database.size());
        }
    });
}};

} // namespace
} // namespace bench
