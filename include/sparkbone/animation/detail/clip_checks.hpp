#pragma once

#include <sparkbone/animation/detail/clip_data.hpp>

namespace sparkbone::detail {

/// Checks a stored block for all that sampling and unpacking take for granted. It must be laid out as the packer does
/// it, with nothing shared and nothing twice, so that no work on it can outgrow its size.
class ClipChecker {
public:
    /// The block is aligned to four bytes.
    ClipChecker(const Rig& rig, Bytes block) : rig_(rig), layout_(data_of(rig).layout), block_(block) {}

    /// What is wrong, or null.
    const char* fault() {
        if (block_.size() < sizeof header_) return "it is cut short";
        std::memcpy(&header_, block_.data(), sizeof header_);
        if (header_.version != ClipHeader{}.version && !has_notes()) return "it is from a newer sparkbone";
        if (header_.additive > 1 || !is_finite(header_.duration) || header_.duration < 0)
            return "its duration or kind is out of range";
        if (!sections_fit()) return "its sections do not fit together";
        if (!all_finite(list<float>(Section::floats).data(), list<float>(Section::floats).size()))
            return "a key is not finite";
        if (!root_keys_fit()) return "its root motion is out of order or not finite";
        if (!events_fit()) return "an event is out of order, or outside the clip or the rig";
        if (has_notes() && !notes_fit())
            return "a payload, a range or a curve is cut short, out of order or out of range";
        return timelines_fit() ? nullptr : "its tables of keys are inconsistent";
    }

    /// At most what opening a sound block takes beside it, for its events, names, notes and root motion.
    [[nodiscard]] std::size_t unpacked_bytes() const {
        return list<StoredEvent>(Section::events).size() * (sizeof(ClipEvent) + 48) +
               list<StoredRootKey>(Section::root_keys).size() * sizeof(RootKey) + list<char>(Section::text).size() +
               note_bytes_ + 64;
    }

private:
    [[nodiscard]] bool has_notes() const { return header_.version == ClipHeader::with_notes; }
    [[nodiscard]] std::size_t start(Section which) const {
        return which == Section::timelines ? sizeof header_ : header_.ends[static_cast<std::size_t>(which) - 1];
    }
    [[nodiscard]] std::size_t end(Section which) const { return header_.ends[static_cast<std::size_t>(which)]; }
    template <PlainData T> [[nodiscard]] std::span<const T> list(Section which) const {
        return {reinterpret_cast<const T*>(block_.data() + start(which)), (end(which) - start(which)) / sizeof(T)};
    }

    [[nodiscard]] bool sections_fit() const {
        constexpr std::size_t item_sizes[section_count] = {
            sizeof(Timeline), sizeof(KeyGroup), 4, 4, sizeof(StoredRootKey), sizeof(StoredEvent), 1, 1, 1};
        for (std::size_t i = 0; i < section_count; ++i) {
            const auto which = static_cast<Section>(i);
            if (end(which) < start(which) || (end(which) - start(which)) % item_sizes[i] != 0) return false;
        }
        return (has_notes() ? end(Section::text) < block_.size() : end(Section::text) == block_.size()) &&
               block_.size() <= most_clip_bytes &&
               list<char>(Section::authored).size() == row_of(layout_, Channel::morph, layout_.morph_slots) &&
               (list<char>(Section::codings).empty() || block_.size() - end(Section::bits) >= bytes_after_bits);
    }

    [[nodiscard]] bool root_keys_fit() const {
        const std::span<const StoredRootKey> keys = list<StoredRootKey>(Section::root_keys);
        const auto is_unit = [](const StoredRootKey& key) {
            return std::abs(length(load_rows<4, float>(key.rotation, 1)) - 1) < 1e-3f;
        };
        return all_finite(keys.data(), keys.size_bytes() / sizeof(float)) &&
               std::all_of(keys.begin(), keys.end(), is_unit) &&
               std::is_sorted(keys.begin(), keys.end(), [](const auto& a, const auto& b) { return a.time < b.time; });
    }

    [[nodiscard]] bool events_fit() const {
        std::uint64_t text = header_.name_size;
        float time = 0;
        for (const StoredEvent& event : list<StoredEvent>(Section::events)) {
            if (!is_finite(event.time) || event.time < time || event.time > header_.duration || event.sync > 1 ||
                (event.joint != StoredEvent::without_joint && event.joint >= rig_.size()))
                return false;
            time = event.time;
            text += event.name_size;
        }
        return text <= list<char>(Section::text).size();
    }

    bool notes_fit() {
        NoteReader in{block_.subspan(end(Section::text))};
        for (std::size_t left = list<StoredEvent>(Section::events).size(); left > 0; --left) {
            in.number();
            in.text();
            note_bytes_ += 32;
        }
        note_bytes_ += block_.size() - end(Section::text);
        return ranges_fit(in) && curves_fit(in) && in.used_up();
    }

    bool ranges_fit(NoteReader& in) {
        float earliest = 0;
        for (std::uint32_t left = in.count(); left > 0; --left) {
            in.text();
            const float from = in.number();
            const float to = in.number();
            const std::size_t joint = in.joint();
            in.number();
            in.text();
            if (in.failed() || from < earliest || to < from || to > header_.duration ||
                (joint != no_joint && joint >= rig_.size()))
                return false;
            earliest = from;
            note_bytes_ += sizeof(ClipRange) + 64;
        }
        return true;
    }

    bool curves_fit(NoteReader& in) {
        std::string_view name;
        for (std::uint32_t curve = 0, curves = in.count(); curve < curves; ++curve) {
            const std::string_view before = std::exchange(name, in.text());
            const std::uint32_t keys = in.count();
            if (keys == 0 || (curve > 0 && name <= before)) return false;
            float time = std::numeric_limits<float>::lowest();
            for (std::uint32_t key = 0; key < keys; ++key) {
                const float earlier = std::exchange(time, in.number());
                in.number();
                if (in.failed() || time < earlier) return false;
            }
            note_bytes_ += sizeof(ClipCurve) + 96;
        }
        return true;
    }

    bool timelines_fit() {
        const std::span<const std::uint8_t> authored = list<std::uint8_t>(Section::authored);
        unclaimed_.assign(authored.begin(), authored.end());
        groups_ = list<KeyGroup>(Section::groups);
        codings_ = list<std::uint32_t>(Section::codings);
        std::uint64_t next_times = start(Section::floats);
        for (const Timeline& line : list<Timeline>(Section::timelines))
            if (!times_fit(line, next_times)) return false;

        constexpr std::uint64_t margin = floats_round_keys * sizeof(float);
        std::uint64_t next_keys[] = {maximum(next_times, start(Section::floats) + margin), start(Section::bits)};
        for (const Timeline& line : list<Timeline>(Section::timelines)) {
            if (line.quantized > 1 || line.keys != next_keys[line.quantized] || !groups_fit(line)) return false;
            const std::uint64_t keys_end = next_keys[line.quantized] += std::uint64_t{line.count} * line.key_bytes;
            if (line.quantized != 0 ? keys_end > end(Section::bits) : keys_end + margin > end(Section::floats))
                return false;
        }
        return groups_.empty() && codings_.empty();
    }

    [[nodiscard]] bool times_fit(const Timeline& line, std::uint64_t& next) const {
        if (line.count == 0 || (line.count > 1 && line.key_bytes == 0) || !is_finite(line.start) ||
            non_negative(line.keys_per_second) == 0)
            return false;
        if (line.times == Timeline::evenly_spaced) return true;
        if (line.times != next) return false;
        next += std::uint64_t{line.count} * sizeof(float);
        if (next > end(Section::floats)) return false;
        const auto* times = reinterpret_cast<const float*>(block_.data() + line.times);
        return times[0] == line.start && std::is_sorted(times, times + line.count);
    }

    bool groups_fit(const Timeline& line) {
        if (line.group_count == 0 || line.group_count > groups_.size()) return false;
        std::uint64_t bytes = 0;
        std::uint64_t bits = 0;
        for (const KeyGroup& group : groups_.first(line.group_count)) {
            if (!claim_lanes(group) ||
                (line.quantized != 0 && (bytes > line.key_bytes || !codings_fit(group, line.key_bytes - bytes, bits))))
                return false;
            bytes += line.quantized != 0
                         ? group.key_bytes
                         : entries_per_key(group.mode) * components_of(group.channel) * group.width * sizeof(float);
        }
        groups_ = groups_.subspan(line.group_count);
        return line.key_bytes == (line.quantized != 0 ? (bits + 7) / 8 : bytes);
    }

    bool claim_lanes(const KeyGroup& group) {
        if (group.lanes == 0 || group.channel > Channel::morph || group.mode > KeyMode::cubic ||
            group.width + group.first_lane() + static_cast<std::size_t>(std::countl_zero(group.lanes)) != block_width)
            return false;
        const bool morph = group.channel == Channel::morph;
        const std::size_t first =
            morph ? group.pose_offset - layout_.morph_offset(0) : group.pose_offset / block_floats * block_width;
        const std::size_t targets = morph ? rig_.morph_count() : rig_.size();
        if (first >= targets || first % block_width != 0 || first + group.first_lane() + group.width > targets ||
            pose_offset(layout_, group.channel, first) != group.pose_offset)
            return false;
        std::uint8_t& free = unclaimed_[row_of(layout_, group.channel, first)];
        const bool fits = (free & group.lanes) == group.lanes;
        free ^= group.lanes;
        return fits;
    }

    /// `room` is what is left of a key from where the group starts.
    bool codings_fit(const KeyGroup& group, std::uint64_t room, std::uint64_t& bits) {
        const std::size_t count = quantized_components(group.channel) * group.width;
        if (group.mode == KeyMode::cubic || std::abs(group.power) > most_power || count > codings_.size() ||
            *std::max_element(std::begin(group.starts), std::end(group.starts)) > room)
            return false;
        std::uint32_t widest = 0;
        std::uint32_t furthest_byte = 0;
        std::uint32_t total = 0;
        for (const std::uint32_t word : codings_.first(count)) {
            const std::uint32_t width = Coding::bits_in(word);
            widest = maximum(widest, width);
            furthest_byte = maximum(furthest_byte, word & 15U);
            total += width;
        }
        bits += total;
        codings_ = codings_.subspan(count);
        // A code is read as four bytes out of sixteen.
        return widest <= most_component_bits && furthest_byte <= 12;
    }

    const Rig& rig_;
    PoseLayout layout_;
    Bytes block_;
    ClipHeader header_;
    std::size_t note_bytes_ = 0;
    std::span<const KeyGroup> groups_; // Those not yet checked, like the codings.
    std::span<const std::uint32_t> codings_;
    std::vector<std::uint8_t> unclaimed_; // For each row, the lanes that have a track and no group so far.
};

} // namespace sparkbone::detail
