#pragma once

#include <sparkbone/animation/detail/clip_data.hpp>

// From tracks to a clip's block.
namespace sparkbone::detail {

/// A template, with lists that depend on its parameter, so that it is compiled only in the files that make clips.
template <std::same_as<void> OnDemand = void> class ClipPacker {
    template <class T> using List = std::vector<std::conditional_t<std::is_void_v<OnDemand>, T, OnDemand>>;

public:
    /// The description has been checked and tidied. `quantized` is empty, or has an entry for each track.
    ClipPacker(const Rig& rig, const ClipDesc& desc, std::span<const std::optional<QuantizedTrack>> quantized)
        : desc_(desc), layout_(data_of(rig).layout), authored_(row_of(layout_, Channel::morph, layout_.morph_slots)) {
        const float* rest = (desc.additive ? data_of(rig).identity : data_of(rig).rest).data();
        for (std::size_t i = 0; i < desc.tracks.size(); ++i) {
            const Track& track = desc.tracks[i];
            const Member member{&track, !quantized.empty() && quantized[i] ? &*quantized[i] : nullptr, &track,
                                row_of(layout_, track.channel, track.target)};
            authored_[member.row] |= static_cast<std::uint8_t>(1U << member.lane());
            const glm::vec4 resting =
                read_value(rest + pose_offset(layout_, track.channel, track.target), track.channel);
            if (member.coded != nullptr ? !member.coded->at_rest()
                                        : track.times.size() > 1 || !nearly_equal(track.values[0], resting))
                members_.push_back(member);
        }
    }

    /// Empty if the block would be too large.
    [[nodiscard]] List<std::uint8_t> pack() {
        seat_constants();
        std::sort(members_.begin(), members_.end(), [](const Member& a, const Member& b) {
            if (!a.shares_timeline(b)) return a.timeline_order(b);
            return a.group_order() != b.group_order() ? a.group_order() < b.group_order() : a.lane() < b.lane();
        });
        for_each_run(members_, &Member::shares_timeline, [&](Members members) { pack_timeline(members); });
        return assemble();
    }

private:
    /// A track that differs from the rest pose.
    struct Member {
        const Track* track;
        const QuantizedTrack* coded; // Null if it keeps its floats.
        const Track* timing;         // The track whose key times and mode it uses.
        std::size_t row;
        bool even = coded != nullptr && coded->evenly_spaced;

        [[nodiscard]] std::size_t lane() const { return track->target % block_width; }
        [[nodiscard]] int encoding() const { return coded == nullptr ? 0 : (even ? 2 : 1); }
        [[nodiscard]] bool shares_timeline(const Member& other) const {
            return encoding() == other.encoding() && timing->times == other.timing->times;
        }
        [[nodiscard]] bool timeline_order(const Member& other) const {
            if (encoding() != other.encoding()) return encoding() > other.encoding();
            return std::lexicographical_compare(timing->times.begin(), timing->times.end(), other.timing->times.begin(),
                                                other.timing->times.end());
        }
        [[nodiscard]] std::size_t group_order() const { return row * 3 + static_cast<std::size_t>(timing->mode); }
        [[nodiscard]] bool shares_group(const Member& other) const { return group_order() == other.group_order(); }
    };
    using Members = std::span<const Member>;

    static std::uint32_t narrow(std::size_t value) { return static_cast<std::uint32_t>(value); }

    template <std::invocable<Members> Visit>
    static void for_each_run(Members all, bool (Member::*alike)(const Member&) const, Visit visit) {
        for (std::size_t first = 0, end = 0; first < all.size(); first = end) {
            while (end < all.size() && (all[first].*alike)(all[end])) ++end;
            visit(all.subspan(first, end - first));
        }
    }

    /// A quantised constant has no bits, so it joins a moving group of its row for nothing.
    void seat_constants() {
        List<const Member*> hosts(authored_.size());
        for (const Member& member : members_)
            if (member.coded != nullptr && !member.coded->constant()) hosts[member.row] = &member;
        for (Member& member : members_) {
            if (member.coded != nullptr ? !member.coded->constant() : member.track->times.size() > 1) continue;
            const Member* host = member.coded != nullptr ? hosts[member.row] : nullptr;
            member.timing = host != nullptr ? host->track : &still_;
            member.even = host != nullptr && host->even;
        }
    }

    /// Offsets are from the start of their own list until `assemble`.
    void pack_timeline(Members members) {
        const List<float>& times = members[0].timing->times;
        const bool quantized = members[0].coded != nullptr;
        Timeline line = timeline_over(times);
        line.quantized = quantized;
        if (!members[0].even && times.size() > 1) {
            line.times = narrow(times_.size() + 1);
            times_.insert(times_.end(), times.begin(), times.end());
        }
        std::size_t bit = 0;
        for_each_run(members, &Member::shares_group, [&](Members together) {
            const Track& leader = *together[0].track;
            KeyGroup group{narrow(pose_offset(layout_, leader.channel, leader.target) - together[0].lane()), 0,
                           static_cast<std::uint8_t>(together.back().lane() - together[0].lane() + 1), leader.channel,
                           together[0].timing->mode};
            for (const Member& member : together) group.lanes |= static_cast<std::uint8_t>(1U << member.lane());
            if (quantized) lay_out_bits(group, together, bit);
            groups_.push_back(group);
            ++line.group_count;
        });
        const auto key_bytes_so_far = [&] { return quantized ? bits_.size() : floats_.size() * sizeof(float); };
        line.keys = narrow(key_bytes_so_far());
        for (std::size_t key = 0; key < times.size(); ++key) {
            std::size_t written = bits_.size() * 8;
            bits_.resize(bits_.size() + divide_up(bit, 8));
            for_each_run(members, &Member::shares_group, [&](Members together) {
                if (quantized) write_codes(together, key, written);
                else write_floats(together, key);
            });
        }
        line.key_bytes = narrow((key_bytes_so_far() - line.keys) / times.size());
        timelines_.push_back(line);
    }

    /// Writes a group's codings, and moves `bit` on past its part of a key.
    void lay_out_bits(KeyGroup& group, Members members, std::size_t& bit) {
        const std::size_t first_byte = bit / 8;
        const std::size_t first_word = codings_.size();
        group.power = static_cast<std::int8_t>(members[0].coded->codings[0].power);
        codings_.resize(first_word + quantized_components(group.channel) * group.width);
        for (std::size_t run = 0; run < 2 * quantized_components(group.channel); ++run) {
            const std::size_t start = bit / 8;
            group.starts[run] = static_cast<std::uint8_t>(start - first_byte);
            for (const Member& member : members) {
                if (member.lane() / 4 != run % 2) continue;
                const Coding& coding = member.coded->codings[run / 2];
                codings_[first_word + run / 2 * group.width + member.lane() - group.first_lane()] =
                    coding.word(narrow(bit - start * 8));
                bit += coding.bits;
            }
        }
        group.key_bytes = static_cast<std::uint8_t>(bit / 8 - first_byte);
    }

    void write_codes(Members members, std::size_t key, std::size_t& bit) {
        for (glm::length_t i = 0; i < 3; ++i)
            for (const Member& member : members)
                for (std::uint32_t b = 0; b < member.coded->codings[i].bits; ++b, ++bit)
                    bits_[bit / 8] |= static_cast<std::uint8_t>((member.coded->codes[key][i] >> b & 1U) << bit % 8);
    }

    void write_floats(Members members, std::size_t key) {
        const std::size_t width = members.back().lane() - members[0].lane() + 1;
        const std::size_t components = components_of(members[0].track->channel);
        const auto write = [&](std::vector<glm::vec4> Track::* entry) {
            const std::size_t first = floats_.size();
            floats_.resize(first + components * width);
            for (const Member& member : members)
                for (std::size_t i = 0; i < components; ++i)
                    floats_[first + i * width + member.lane() - members[0].lane()] =
                        (member.track->*entry)[key][static_cast<glm::length_t>(i)];
        };
        const bool cubic = members[0].track->mode == KeyMode::cubic;
        if (cubic) write(&Track::in_tangents);
        write(&Track::values);
        if (cubic) write(&Track::out_tangents);
    }

    List<std::uint8_t> assemble() {
        if (!floats_.empty()) {
            times_.resize(maximum(times_.size(), floats_round_keys));
            floats_.resize(floats_.size() + floats_round_keys);
        }
        List<StoredRootKey> root_keys;
        for (const RootKey& it : desc_.root_motion)
            root_keys.push_back({it.time,
                                 {it.translation.x, it.translation.y, it.translation.z},
                                 {it.rotation.x, it.rotation.y, it.rotation.z, it.rotation.w}});
        List<StoredEvent> events;
        std::string text = desc_.name;
        for (const ClipEvent& it : desc_.events) {
            events.push_back({it.time, narrow(it.joint), narrow(it.name.size()), it.sync});
            text += it.name;
        }
        if (!codings_.empty())
            text.resize(maximum(authored_.size() + text.size(), bytes_after_bits) - authored_.size());

        ClipHeader header{
            .additive = desc_.additive, .duration = desc_.duration, .name_size = narrow(desc_.name.size())};
        List<std::uint8_t> block(sizeof header);
        const auto append = [&](Section section, const auto& items) {
            const std::size_t start = block.size();
            const auto* bytes = reinterpret_cast<const std::uint8_t*>(items.data());
            block.insert(block.end(), bytes, bytes + items.size() * sizeof items[0]);
            header.ends[static_cast<std::size_t>(section)] = narrow(block.size());
            return narrow(start);
        };
        append(Section::timelines, timelines_);
        append(Section::groups, groups_);
        append(Section::codings, codings_);
        const std::uint32_t times_start = append(Section::floats, times_);
        const std::uint32_t floats_start = append(Section::floats, floats_);
        append(Section::root_keys, root_keys);
        append(Section::events, events);
        const std::uint32_t bits_start = append(Section::bits, bits_);
        append(Section::authored, authored_);
        append(Section::text, text);
        const std::string notes = pack_notes<OnDemand>(desc_);
        const auto* first_note = reinterpret_cast<const std::uint8_t*>(notes.data());
        block.insert(block.end(), first_note, first_note + notes.size());
        if (!notes.empty()) header.version = ClipHeader::with_notes;
        if (block.size() > most_clip_bytes) return {};

        std::memcpy(block.data(), &header, sizeof header);
        for (std::size_t i = 0; i < timelines_.size(); ++i) {
            Timeline line = timelines_[i];
            if (line.times != Timeline::evenly_spaced)
                line.times = times_start + narrow((line.times - 1) * sizeof(float));
            line.keys += line.quantized != 0 ? bits_start : floats_start;
            std::memcpy(block.data() + sizeof header + i * sizeof line, &line, sizeof line);
        }
        return block;
    }

    const ClipDesc& desc_;
    PoseLayout layout_;
    Track still_{.mode = KeyMode::step, .times = {0.0f}}; // The timing of constants.
    List<std::uint8_t> authored_;
    List<Member> members_;
    List<Timeline> timelines_;
    List<KeyGroup> groups_;
    List<std::uint32_t> codings_;
    List<float> times_;
    List<float> floats_;
    List<std::uint8_t> bits_;
};

template <std::same_as<void> OnDemand = void>
Result<Shared<ClipData>> pack_clip(const Rig& rig, const ClipDesc& desc,
                                   std::span<const std::optional<QuantizedTrack>> quantized,
                                   const Allocator& allocator) {
    const auto block = ClipPacker<OnDemand>{rig, desc, quantized}.pack();
    if (block.empty()) return error("clip '", desc.name, "': it would take more than ", most_clip_bytes, " bytes");
    return open_clip<OnDemand>(rig, block, allocator);
}

} // namespace sparkbone::detail
