#pragma once

#include <sparkbone/animation/detail/clip_block.hpp>

// A clip's "notes": the payloads of its events, its ranges and its curves. They follow the last section of its block.
// Every field is 32 bits, a text is its length and then its bytes, and nothing is aligned.
namespace sparkbone::detail {

/// Empty for a clip without any, whose block stays at version 1.
SPARKBONE_DETAIL_ON_DEMAND
inline std::string pack_notes(const ClipDesc& desc) {
    std::string notes;
    const auto has_payload = [](const ClipEvent& event) { return event.value != 0 || !event.text.empty(); };
    if (desc.ranges.empty() && desc.curves.empty() && std::none_of(desc.events.begin(), desc.events.end(), has_payload))
        return notes;
    const auto put = [&](const auto& field) { notes.append(reinterpret_cast<const char*>(&field), sizeof field); };
    const auto put_count = [&](std::size_t count) { put(static_cast<std::uint32_t>(count)); };
    const auto put_text = [&](const std::string& text) {
        put_count(text.size());
        notes += text;
    };
    for (const ClipEvent& event : desc.events) {
        put(event.value);
        put_text(event.text);
    }
    put_count(desc.ranges.size());
    for (const ClipRange& range : desc.ranges) {
        put_text(range.name);
        put(range.start);
        put(range.end);
        put_count(range.joint);
        put(range.value);
        put_text(range.text);
    }
    put_count(desc.curves.size());
    for (const ClipCurve& curve : desc.curves) {
        put_text(curve.name);
        put_count(curve.times.size());
        for (std::size_t key = 0; key < curve.times.size(); ++key) {
            put(curve.times[key]);
            put(curve.values[key]);
        }
    }
    return notes;
}

/// Reads fields in turn. Past the end, or at a number that is not finite, it fails and gives zeros.
class NoteReader {
public:
    explicit NoteReader(Bytes notes) : left_(notes) {}

    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool used_up() const { return !failed_ && left_.empty(); }

    std::uint32_t count() { return field<std::uint32_t>(); }
    float number() {
        const auto value = field<float>();
        failed_ = failed_ || !is_finite(value);
        return failed_ ? 0 : value;
    }
    std::size_t joint() {
        const std::uint32_t stored = count();
        return stored == StoredEvent::without_joint ? no_joint : stored;
    }
    std::string_view text() { return take(count()); }

private:
    std::string_view take(std::size_t size) {
        failed_ = failed_ || size > left_.size();
        if (failed_) return {};
        return {reinterpret_cast<const char*>(std::exchange(left_, left_.subspan(size)).data()), size};
    }
    template <PlainData T> T field() {
        T value{};
        if (const std::string_view bytes = take(sizeof value); !failed_)
            std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

    Bytes left_;
    bool failed_ = false;
};

/// The notes are sound, and the description has its events already.
SPARKBONE_DETAIL_ON_DEMAND
inline void unpack_notes(Bytes notes, ClipDesc& desc) {
    if (notes.empty()) return;
    NoteReader in{notes};
    for (ClipEvent& event : desc.events) {
        event.value = in.number();
        event.text = in.text();
    }
    desc.ranges.resize(in.count());
    for (ClipRange& range : desc.ranges)
        range = {std::string{in.text()}, in.number(), in.number(), in.joint(), in.number(), std::string{in.text()}};
    desc.curves.resize(in.count());
    for (ClipCurve& curve : desc.curves) {
        curve.name = in.text();
        curve.times.resize(in.count());
        curve.values.resize(curve.times.size());
        for (std::size_t key = 0; key < curve.times.size(); ++key) {
            curve.times[key] = in.number();
            curve.values[key] = in.number();
        }
    }
}

} // namespace sparkbone::detail
