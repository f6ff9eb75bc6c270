#pragma once

#include <sparkbone/animation/foot_placement.hpp>
#include <sparkbone/graph/motion_database.hpp>
#include <sparkbone/io/detail/cooked_reader.hpp>
#include <sparkbone/io/detail/cooked_writer.hpp>

// The section that makes a cooked file a motion database. The index is built again from it, so no file can spoil that.
namespace sparkbone::detail {

/// What the index holds, frame by frame.
struct MotionRows {
    std::vector<float> features;
    std::vector<std::uint32_t> tags;
};

class MotionFields : public CookedFields {
public:
    using CookedFields::CookedFields;

    void visit(MotionData& data, MotionRows& rows) {
        constexpr std::size_t version = 1;
        if (!require(exchange(version) == version, "its motion database is of another version, from a newer sparkbone"))
            return;
        values(data.up, data.forward, data.leg_length, data.hips);
        list(data.legs, [&](Limb& leg) {
            values(leg.upper, leg.lower, leg.end);
            index(leg.tip);
        });
        arrays(data.times, data.offsets, data.scales);
        for (std::vector<std::string>* texts : {&data.tags, &data.warnings})
            list(*texts, [&](std::string& text) { array(text); });
        list(data.takes, [&](TakeFrames& take) { values(take.count, take.enterable, take.twin, take.loop); });
        arrays(data.contacts, rows.tags, rows.features);
    }
};

inline Result<std::vector<std::uint8_t>> write_motion_file(const MotionData& data) {
    const std::size_t width = data.offsets.size();
    MotionRows rows{std::vector<float>(data.contacts.size() * width), {}};
    for (std::uint32_t frame = 0; frame < data.contacts.size(); ++frame) {
        data.index.read(frame, width, &rows.features[frame * width]);
        rows.tags.push_back(data.index.tags_of(frame));
    }
    // Writing changes nothing, but shares its function with reading.
    return CookedWriter{}.extended<MotionFields>(
        data.rig, data.clips, "MOTN", [&](MotionFields& fields) { fields.visit(const_cast<MotionData&>(data), rows); });
}

class MotionReader final : public CookedExtension {
public:
    Result<void> read(std::string_view tag, Bytes bytes, Budget& budget) override {
        if (tag != "MOTN") return {};
        if (std::exchange(found_, true)) return Error{"it holds two motion databases"};
        MotionFields fields{bytes, budget};
        fields.visit(data_, rows_);
        SPARKBONE_DETAIL_TRY(fields.outcome());
        return budget.spend(rows_.features.size() + 4 * rows_.tags.size(), 6); // The index.
    }

    Result<MotionDatabase> finish(const Model& model) {
        if (!found_)
            return Error{"it is a cooked file, but holds no motion database; make one with save_motion_database"};
        data_.rig = model.rig;
        data_.clips = model.clips;
        if (!has_sound_body()) return Error{"its axes or legs are wrong"};
        if (!has_sound_features()) return Error{"its features are wrong"};
        if (!number_takes()) return Error{"its takes do not fit its clips and frames"};
        data_.finish(rows_.features, rows_.tags);
        return Access::make<MotionDatabase>(Shared{std::move(data_)});
    }

private:
    static bool all_within(std::span<const float> values, float low, float high) {
        return std::all_of(values.begin(), values.end(),
                           [&](float value) { return is_finite(value) && value >= low && value <= high; });
    }

    [[nodiscard]] bool has_sound_body() const {
        const float errors[] = {length(data_.up) - 1, length(data_.forward) - 1, dot(data_.up, data_.forward)};
        return all_within(errors, -1e-3f, 1e-3f) && all_within({&data_.leg_length, 1}, shortest_leg, longest_leg) &&
               !data_.legs.empty() && data_.legs.size() <= most_feet && data_.hips < data_.rig.size() &&
               FootPlacer::create(data_.rig, data_.placer_desc());
    }

    [[nodiscard]] bool has_sound_features() const {
        const std::size_t width = data_.offsets.size();
        const std::size_t frames = data_.contacts.size();
        return !data_.times.empty() && width >= 4 * data_.times.size() && width <= most_features &&
               data_.scales.size() == width && data_.tags.size() <= most_tags && frames <= most_motion_frames &&
               rows_.tags.size() == frames && rows_.features.size() == frames * width &&
               all_within(data_.times, 0.01f, 10) && all_within(data_.offsets, -1e30f, 1e30f) &&
               all_within(data_.scales, 0, 1e30f) && all_within(rows_.features, -largest_feature, largest_feature);
    }

    bool number_takes() {
        std::vector<TakeFrames>& takes = data_.takes;
        if (takes.empty() || takes.size() != data_.clips.size() || takes.size() > most_takes) return false;
        std::uint64_t frames = 0;
        for (std::size_t i = 0; i < takes.size(); ++i) {
            TakeFrames& take = takes[i];
            const Clip& clip = data_.clips[i];
            take.first = static_cast<std::uint32_t>(std::exchange(frames, frames + take.count));
            take.duration = clip.duration();
            // A take that could be entered at its very end would be left again at once, without end.
            if (take.enterable == 0 || take.enterable + std::uint64_t{take.loop ? 0U : 1U} > take.count ||
                !(take.spacing() >= 1e-3) || take.twin >= takes.size() || clip.additive() ||
                clip.root_motion().empty() || !clip.rig().matches(data_.rig))
                return false;
        }
        return frames == data_.contacts.size();
    }

    MotionData data_;
    MotionRows rows_;
    bool found_ = false;
};

} // namespace sparkbone::detail
