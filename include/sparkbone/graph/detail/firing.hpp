#pragma once

#include <sparkbone/animation/detail/event_crossing.hpp>
#include <sparkbone/graph/detail/run.hpp>

namespace sparkbone::detail {

/// Fires events and ranges. A range that has begun is in the list of open ones and has room kept for its end, and only
/// `close` takes it out of that list. So every begin has exactly one end.
class EventFirer {
public:
    explicit EventFirer(GraphRun& run) : run_(run) {}

    void close(std::size_t index, float weight, bool interrupted) {
        const std::span<OpenRange> open = run_.open_ranges();
        add(open[index].mark, weight, GraphEventKind::end, interrupted);
        std::copy(open.begin() + static_cast<std::ptrdiff_t>(index) + 1, open.end(), &open[index]);
        --*run_.open_count;
    }

    /// `fresh` also fires what is at the very start of the travel.
    void fire(GraphIndex live, GraphIndex index, const Travel& travel, bool backwards, bool fresh, const Share& share) {
        const GraphClip& clip = run_.plan().clips[index];
        const auto range = [&](const ClipMark& mark, bool begins) {
            set_open({&mark, live, index}, begins, share.weight);
        };
        for (std::size_t i = 0; i < clip.range_count; ++i) {
            const ClipMark& mark = clip.mark(i, share.mirrored);
            const bool inside = backwards ? travel.from > mark.start && travel.from <= mark.end
                                          : travel.from >= mark.start && travel.from < mark.end;
            range(mark, inside);
        }
        const auto pass = [&](const ClipEvent& moment) {
            const std::uint32_t about = clip.about[static_cast<std::size_t>(&moment - clip.moments.data())];
            const ClipMark& mark = clip.mark(about / 4, share.mirrored);
            if (about % 4 != 0) range(mark, (about % 4 == 1) != backwards);
            else if (has_room(1)) add(&mark, share.weight, GraphEventKind::moment);
        };
        const std::span<const ClipEvent> moments = events_near(clip.moments, travel);
        for (std::size_t i = 0; fresh && i < moments.size(); ++i)
            if (const ClipEvent& moment = moments[backwards ? moments.size() - 1 - i : i]; moment.time == travel.from)
                pass(moment);
        if (!moments.empty()) for_each_crossing(moments, travel, run_.events.size() + 1, pass);
    }

private:
    void add(const ClipMark* mark, float weight, GraphEventKind kind, bool interrupted = false) {
        Access::internals(run_.events[(*run_.event_count)++]) = {mark, weight, kind, interrupted};
    }

    bool has_room(std::size_t count) {
        const bool fits = *run_.event_count + *run_.open_count + count <= run_.events.size();
        if (!fits) ++run_.dropped_events;
        return fits;
    }

    void set_open(const OpenRange& range, bool open, float weight) {
        std::size_t index = 0;
        while (index < *run_.open_count && (run_.open[index].mark != range.mark || run_.open[index].live != range.live))
            ++index;
        if (index < *run_.open_count) {
            if (!open) close(index, weight, false);
        } else if (open && has_room(index < run_.open.size() ? 2 : endless_count)) {
            run_.open[(*run_.open_count)++] = range;
            add(range.mark, weight, GraphEventKind::begin);
        }
    }

    static constexpr std::size_t endless_count = 1U << 30U;

    GraphRun& run_;
};

} // namespace sparkbone::detail
