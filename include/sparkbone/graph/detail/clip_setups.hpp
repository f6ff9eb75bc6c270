#pragma once

#include <sparkbone/animation/clip_edit.hpp>
#include <sparkbone/animation/gait.hpp>
#include <sparkbone/animation/root_motion.hpp>
#include <sparkbone/graph/detail/names.hpp>

// Makes the clips that a graph plays.
namespace sparkbone::detail {

class ClipMaker {
public:
    ClipMaker(GraphPlan& plan, GraphNames& names) : plan_(plan), names_(names) {}

    /// The first of two with one name keeps it.
    NameTable add_model(const Model& model) {
        NameTable table;
        for (const Clip& clip : model.clips)
            if (!table.contains(clip.name()) && clip.rig().matches(plan_.rig))
                table[clip.name()] = add(clip, clip.name(), "clips");
        return table;
    }

    /// `table` has the clips that are known so far.
    void add_setups(const std::vector<anim::ClipSetup>& setups, const std::string& prefix, NameTable& table) {
        NameTable made;
        for (std::size_t i = 0; i < setups.size() && !names_.fault; ++i) {
            const anim::ClipSetup& setup = setups[i];
            names_.path = concat("clips[", i, "]");
            if (made.contains(setup.name)) continue;
            const std::string& source = setup.source.empty() ? setup.name : setup.source;
            const auto is_alternative = [&](const anim::ClipSetup& later) { return later.name == setup.name; };
            if (!table.contains(source) && std::any_of(&setup + 1, setups.data() + setups.size(), is_alternative))
                continue;
            if (!table.contains(source) && std::any_of(setups.data(), &setup, is_alternative))
                return refuse_all(setups, setup.name, table);
            const GraphIndex from = names_.find(table, "source", "clip", source);
            if (from == no_part || !names_.add(made, "name", "clip", setup.name, i)) return;
            const Clip clip = make(plan_.clips[from].clip, setup, table);
            // The game finds a slot's clip by name, so the one that is hidden gives its name up.
            if (prefix.empty() && table.contains(setup.name)) plan_.clips[table[setup.name]].name += " (source)";
            table[setup.name] = add(clip, prefix + setup.name, "");
        }
    }

    /// Returns the index of the first. Nodes that share a database share its clips.
    GraphIndex add_takes(const MotionDatabase& database, const std::string& name) {
        for (const MatchPlan& known : plan_.matches)
            if (known.database == database) return known.first_clip;
        const auto first = static_cast<GraphIndex>(plan_.clips.size());
        for (const Clip& clip : database.clips()) add(clip, concat(name, "/", clip.name()), "database");
        return first;
    }

    const Mirror* mirror(std::string_view field) {
        if (!plan_.mirror)
            if (const Result<Mirror> made = Mirror::create(plan_.rig); names_.require(made, field))
                plan_.mirror = *made;
        return plan_.mirror ? &*plan_.mirror : nullptr;
    }

    /// Fills in the mirror images, once it is known whether there is a mirror.
    void finish() {
        for (std::size_t i = 0; i < plan_.curves.size(); ++i)
            plan_.mirrored_curves.push_back(plan_.mirror ? curve_index(Mirror::other_name(plan_.curves[i]))
                                                         : static_cast<GraphIndex>(i));
        for (GraphClip& clip : plan_.clips)
            for (std::size_t i = 1; plan_.mirror && i < clip.marks.size(); i += 2) {
                clip.marks[i].name = Mirror::other_name(clip.marks[i].name);
                clip.marks[i].joint = plan_.mirror->other(clip.marks[i].joint);
            }
    }

private:
    static constexpr std::size_t most_clips = 16384;
    static constexpr std::size_t most_curves = 4096;

    /// The misspelt one may be any of them.
    void refuse_all(const std::vector<anim::ClipSetup>& setups, const std::string& name, const NameTable& table) {
        std::string tried;
        for (std::size_t i = 0; i < setups.size() && tried.size() < 1000; ++i) {
            if (setups[i].name != name) continue;
            const std::string& source = setups[i].source.empty() ? name : setups[i].source;
            NearestName nearest{source};
            for (const auto& known : table) nearest.consider(known.first);
            tried += concat(tried.empty() ? "" : ", nor ", "'", source, "' (clips[", i, "]", nearest.advice(), ")");
        }
        names_.require(false, "source", "there is no clip ", tried);
    }

    GraphIndex curve_index(const std::string& name) {
        const std::size_t index = plan_.find_curve(name);
        if (index == plan_.curves.size()) plan_.curves.push_back(name);
        return static_cast<GraphIndex>(index);
    }

    Clip make(Clip clip, const anim::ClipSetup& setup, const NameTable& table) {
        const auto step = [&](const char* field, const Result<Clip>& made) {
            if (names_.require(made, field)) clip = *made;
        };
        const GaitOptions gait{.up = plan_.up};
        if (setup.start > 0 || setup.end < endless) {
            const float to = minimum(setup.end, clip.duration());
            if (names_.require(setup.start <= to, "start", "is after the end, at ", to, " s"))
                step("end", trim(clip, setup.start, to));
        }
        if (setup.travel == anim::Travel::extract) step("travel", extract_root_motion(clip, {.up = plan_.up}));
        if (setup.travel == anim::Travel::from_feet)
            step("travel", with_root_motion(clip, ground_velocity(clip, gait)));
        if (setup.travel == anim::Travel::given) step("velocity", with_root_motion(clip, setup.velocity));
        if (setup.footsteps) step("footsteps", with_footsteps(clip, gait));
        if (setup.mirror && mirror("mirror") != nullptr) step("mirror", mirrored(clip, *plan_.mirror));
        if (setup.additive) {
            const GraphIndex other =
                setup.reference.empty() ? no_part : names_.find(table, "reference", "clip", setup.reference);
            Pose reference{plan_.rig};
            sample(other != no_part ? plan_.clips[other].clip : clip, 0, reference);
            step("additive", make_additive(clip, reference));
        }
        if (!setup.events.empty() || !setup.ranges.empty() || !setup.curves.empty()) step("", marked(clip, setup));
        return clip;
    }

    Result<Clip> marked(const Clip& clip, const anim::ClipSetup& setup) {
        ClipDesc desc = clip.to_desc();
        // A time that was typed to three places may be a hair past the end.
        const auto within = [&](const std::string& field, float time) {
            names_.require(time <= clip.duration() + 1e-3f, field, "is after the end of the clip, at ", clip.duration(),
                           " s");
            return minimum(time, clip.duration());
        };
        for (std::size_t i = 0; i < setup.events.size(); ++i) {
            const anim::Event& it = setup.events[i];
            const std::string at = concat("events[", i, "].");
            desc.events.push_back({it.name, within(at + "time", it.time), names_.joint_if_named(at + "joint", it.joint),
                                   it.sync, it.value, it.text});
        }
        for (std::size_t i = 0; i < setup.ranges.size(); ++i) {
            const anim::Range& it = setup.ranges[i];
            const std::string at = concat("ranges[", i, "].");
            const float start = within(at + "start", it.start);
            const float end = it.end < endless ? within(at + "end", it.end) : clip.duration();
            names_.require(start < end, at + "end", "must be after the start, at ", start, " s");
            desc.ranges.push_back(
                {it.name, start, end, names_.joint_if_named(at + "joint", it.joint), it.value, it.text});
        }
        for (const anim::Curve& it : setup.curves) {
            std::erase_if(desc.curves, [&](const ClipCurve& own) { return own.name == it.name; });
            desc.curves.push_back({it.name, it.times, it.values});
        }
        return Clip::create(clip.rig(), std::move(desc));
    }

    GraphIndex add(const Clip& clip, const std::string& name, const char* field) {
        if (!names_.require(plan_.clips.size() < most_clips &&
                                plan_.curves.size() + clip.curves().size() <= most_curves,
                            field, "the limits are ", most_clips, " clips and ", most_curves, " names of curves"))
            return 0;
        GraphClip made{.clip = clip, .range_count = clip.ranges().size(), .name = name};
        struct Moment {
            float time;
            int rank; // At one time, what ends comes before what starts.
            std::uint32_t about;
        };
        std::vector<Moment> moments;
        const auto add_mark = [&](const ClipMark& mark) {
            made.marks.insert(made.marks.end(), 2, mark);
            return static_cast<std::uint32_t>(made.marks.size() / 2 - 1) * 4;
        };
        for (const ClipRange& range : clip.ranges()) {
            const std::uint32_t mark =
                add_mark({range.name, range.joint, range.value, range.text, range.start, range.end});
            moments.insert(moments.end(),
                           {{range.start, 2, mark + 1}, {range.end, range.end > range.start ? 0 : 3, mark + 2}});
        }
        for (const ClipEvent& event : clip.events()) {
            moments.push_back({event.time, 1, add_mark({event.name, event.joint, event.value, event.text})});
            made.has_sync = made.has_sync || event.sync;
        }
        std::sort(moments.begin(), moments.end(), [](const Moment& a, const Moment& b) {
            return std::tuple{a.time, a.rank, a.about} < std::tuple{b.time, b.rank, b.about};
        });
        for (const Moment& moment : moments) {
            made.moments.push_back({.time = moment.time});
            made.about.push_back(moment.about);
        }
        for (const ClipCurve& curve : clip.curves()) made.curves.push_back(curve_index(curve.name));
        plan_.clips.push_back(std::move(made));
        return static_cast<GraphIndex>(plan_.clips.size() - 1);
    }

    GraphPlan& plan_;
    GraphNames& names_;
};

} // namespace sparkbone::detail
