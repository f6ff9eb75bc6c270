#pragma once

#include <sparkbone/animation/detail/error_meter.hpp>
#include <sparkbone/animation/detail/track_quantizer.hpp>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Gives each component of each track just the bits that keep the points below it within a limit. It finds a share of
/// the limit that is safe for all, and then takes bits away one at a time, the least missed first.
class Compressor {
public:
    Compressor(const Rig& rig, const ClipDesc& desc, float limit, float distance, float morph_limit)
        : meter_(rig, desc, distance), limit_(limit), morph_limit_(morph_limit), track_count_(desc.tracks.size()) {
        const RigData& data = data_of(rig);
        const float* rest = (desc.additive ? data.identity : data.rest).data();
        for (std::size_t i = 0; i < desc.tracks.size(); ++i) {
            const Track& track = desc.tracks[i];
            if (track.mode == KeyMode::cubic) continue;
            const glm::vec4 resting =
                read_value(rest + pose_offset(data.layout, track.channel, track.target), track.channel);
            if (track.times.size() > 1 || track.values[0] != resting) items_.push_back({i, {track, resting}});
        }
        choose_powers(data.layout);
        weigh_components();
    }

    /// An entry for each track, which is empty for one that keeps its floats.
    [[nodiscard]] std::vector<std::optional<QuantizedTrack>> run() {
        float budget = limit_;
        for (int round = 0; !fits_within(round < 40 ? budget : 0.0f) && round < 40; ++round) budget *= 0.7f;
        take_bits_away();
        for (Item& item : items_) try_smaller_constant(item);
        std::vector<std::optional<QuantizedTrack>> tracks(track_count_);
        for (Item& item : items_) tracks[item.index] = std::move(item.stored);
        return tracks;
    }

    [[nodiscard]] float error() { return meter_.error(no_joint); }

private:
    struct Item {
        std::size_t index;
        TrackQuantizer quantizer;
        int power = 0;
        glm::vec3 weights{1}; // How far an error of 1 in each component moves a point.
        std::optional<QuantizedTrack> stored{};

        [[nodiscard]] const Track& track() const { return quantizer.track(); }
        [[nodiscard]] bool is_morph() const { return track().channel == Channel::morph; }
        [[nodiscard]] float harm_of(glm::length_t i, const Coding& coding) const {
            return quantizer.error_of(i, coding) * weights[i];
        }
    };

    /// The tracks of a row may share a group, and so share its power of two.
    void choose_powers(const PoseLayout& layout) {
        std::erase_if(items_, [](const Item& item) {
            return !(item.quantizer.largest_difference() < std::ldexp(1.0f, most_power - 1));
        });
        std::vector<float> largest(row_of(layout, Channel::morph, layout.morph_slots));
        const auto of_row = [&](const Item& item) -> float& {
            return largest[row_of(layout, item.track().channel, item.track().target)];
        };
        for (const Item& item : items_) of_row(item) = maximum(of_row(item), item.quantizer.largest_difference());
        for (Item& item : items_) {
            std::frexp(of_row(item) * 1.001f, &item.power);
            item.power = maximum(item.power, -most_power);
        }
    }

    /// Nudges each component to see how far it moves the points below it.
    void weigh_components() {
        for (Item& item : items_) {
            if (item.is_morph()) continue;
            const Track& track = item.track();
            const float nudge = track.channel == Channel::rotation
                                    ? 1.0f / 256
                                    : maximum(largest_abs(glm::vec3{track.values[0]}), maximum(limit_, 1.0f));
            for (glm::length_t i = 0; i < 3; ++i) {
                glm::vec3 offset{0};
                offset[i] = nudge;
                meter_.change(item.quantizer.nudged(offset), false);
                item.weights[i] = meter_.error(track.target) / nudge;
            }
            meter_.change(track, false);
        }
    }

    /// The fewest bits with which no component does more harm than `budget`, if there are such.
    static std::optional<QuantizedTrack> quantize_within(const Item& item, float budget) {
        const std::uint32_t most_bits = item.track().times.size() > 1 ? most_component_bits : 0;
        Coding codings[3];
        for (glm::length_t i = 0; i < 3; ++i) {
            codings[i] = item.quantizer.coding(i, 0, item.power);
            while (!(item.harm_of(i, codings[i]) <= budget)) {
                if (codings[i].bits == most_bits) return std::nullopt;
                codings[i] = item.quantizer.coding(i, codings[i].bits + 1, item.power);
            }
        }
        return item.quantizer.quantize(codings);
    }

    void show(const Item& item, const std::optional<QuantizedTrack>& stored) {
        if (stored) meter_.change(item.quantizer.restore(*stored), stored->evenly_spaced);
        else meter_.change(item.track(), false);
    }

    bool fits_within(float budget) {
        for (Item& item : items_) {
            item.stored = budget > 0 ? quantize_within(item, item.is_morph() ? morph_limit_ : budget) : std::nullopt;
            if (!item.is_morph()) show(item, item.stored);
        }
        return meter_.error(no_joint, limit_) <= limit_;
    }

    /// Keeps the codings if every point stays within the limit.
    bool try_codings(Item& item, const Coding (&codings)[3]) {
        std::optional<QuantizedTrack> tried = item.quantizer.quantize(codings);
        show(item, tried);
        const bool fits = meter_.error(item.track().target, limit_) <= limit_;
        if (fits) item.stored = std::move(tried);
        else show(item, item.stored);
        return fits;
    }

    void take_bits_away() {
        struct Offer {
            float harm;
            std::size_t item;
            glm::length_t component;
            Coding coding;
        };
        // Ties are broken by place, so that every standard library gives the same clip.
        const auto later = [](const Offer& a, const Offer& b) {
            return a.harm != b.harm ? a.harm > b.harm
                                    : (a.item != b.item ? a.item > b.item : a.component > b.component);
        };
        std::vector<Offer> offers;
        const auto offer = [&](std::size_t index, glm::length_t i) {
            const Item& item = items_[index];
            if (item.is_morph() || !item.stored || item.stored->codings[i].bits == 0) return;
            const Coding coding = item.quantizer.coding(i, item.stored->codings[i].bits - 1, item.power);
            offers.push_back(
                {item.harm_of(i, coding) / static_cast<float>(item.track().times.size()), index, i, coding});
            std::push_heap(offers.begin(), offers.end(), later);
        };
        for (std::size_t index = 0; index < items_.size(); ++index)
            for (glm::length_t i = 0; i < 3; ++i) offer(index, i);
        while (!offers.empty()) {
            std::pop_heap(offers.begin(), offers.end(), later);
            const Offer next = offers.back();
            offers.pop_back();
            const Coding* now = items_[next.item].stored->codings;
            Coding codings[3] = {now[0], now[1], now[2]};
            codings[next.component] = next.coding;
            if (try_codings(items_[next.item], codings)) offer(next.item, next.component);
        }
    }

    /// A constant costs nothing at its rest value, and less quantised than as floats.
    void try_smaller_constant(Item& item) {
        if (item.is_morph() || !(item.stored ? item.stored->constant() : item.track().times.size() == 1)) return;
        const auto nearest = [&](glm::length_t i) { return item.quantizer.coding(i, 0, item.power); };
        if (!try_codings(item, {{item.power}, {item.power}, {item.power}}) && !item.stored)
            try_codings(item, {nearest(0), nearest(1), nearest(2)});
    }

    ErrorMeter meter_;
    float limit_;
    float morph_limit_;
    std::size_t track_count_;
    std::vector<Item> items_;
};

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
