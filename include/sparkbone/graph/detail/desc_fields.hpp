#pragma once

#include <sparkbone/graph/desc.hpp>
#include <sparkbone/graph/detail/node_fields.hpp>

// The field tables of desc.hpp and parameters.hpp.
namespace sparkbone {

template <> struct FieldTable<anim::Travel> {
    static constexpr const char* names[] = {"as_is", "extract", "from_feet", "given"};
};

template <> struct FieldTable<anim::Number> {
    static constexpr const char* name = "number";
    static constexpr const char* help = "A number that the game sets.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What the graph and the game call it.", "", 0, 256}, &anim::Number::name);
        visit(FieldInfo{"value", "Until it is set."}, &anim::Number::value);
        visit(FieldInfo{"smoothing", "The time in which what nodes see goes half way to what was set.", "seconds", 0,
                        3600},
              &anim::Number::smoothing);
    }
};

template <> struct FieldTable<anim::Flag> {
    static constexpr const char* name = "flag";
    static constexpr const char* help = "True or false.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What the graph and the game call it.", "", 0, 256}, &anim::Flag::name);
        visit(FieldInfo{"value", "Until it is set."}, &anim::Flag::value);
    }
};

template <> struct FieldTable<anim::Trigger> {
    static constexpr const char* name = "trigger";
    static constexpr const char* help = "Something that has just happened.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What the graph and the game call it.", "", 0, 256}, &anim::Trigger::name);
        visit(FieldInfo{"lasts", "How long it waits to be used.", "seconds", 0, endless}, &anim::Trigger::lasts);
    }
};

template <> struct FieldTable<anim::Vector> {
    static constexpr const char* name = "vector";
    static constexpr const char* help = "A place or a direction.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What the graph and the game call it.", "", 0, 256}, &anim::Vector::name);
        visit(FieldInfo{"value", "Until it is set."}, &anim::Vector::value);
        visit(FieldInfo{"smoothing", "The time in which what nodes see goes half way to what was set.", "seconds", 0,
                        3600},
              &anim::Vector::smoothing);
    }
};

template <> struct FieldTable<anim::Event> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "For the game.", "", 0, 256}, &anim::Event::name);
        visit(FieldInfo{"time", "Into the clip, after any trim.", "seconds", 0, 1e6f}, &anim::Event::time);
        visit(FieldInfo{"joint", "Where on the body, if anywhere.", "", 0, 256}, &anim::Event::joint);
        visit(FieldInfo{"sync", "Clips in a blend space pass the marked events together."}, &anim::Event::sync);
        visit(FieldInfo{"value", "For the game."}, &anim::Event::value);
        visit(FieldInfo{"text", "For the game.", "", 0, 4096}, &anim::Event::text);
    }
};

template <> struct FieldTable<anim::Range> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "For the game and for transitions.", "", 0, 256}, &anim::Range::name);
        visit(FieldInfo{"start", "Into the clip, after any trim.", "seconds", 0, 1e6f}, &anim::Range::start);
        visit(FieldInfo{"end", "By default the end of the clip.", "seconds", 0, endless}, &anim::Range::end);
        visit(FieldInfo{"joint", "Where on the body, if anywhere.", "", 0, 256}, &anim::Range::joint);
        visit(FieldInfo{"value", "For the game."}, &anim::Range::value);
        visit(FieldInfo{"text", "For the game.", "", 0, 4096}, &anim::Range::text);
    }
};

template <> struct FieldTable<anim::Curve> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "For the game and for inputs.", "", 0, 256}, &anim::Curve::name);
        visit(FieldInfo{"times", "Seconds, never falling.", "", 0, 65536}, &anim::Curve::times);
        visit(FieldInfo{"values", "One for each time.", "", 0, 65536}, &anim::Curve::values);
    }
};

template <> struct FieldTable<anim::ClipSetup> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What nodes call it. Of several with one name, the first whose source exists is used.",
                        "", 0, 256},
              &anim::ClipSetup::name);
        visit(FieldInfo{"source", "An earlier setup or one of the model's clips; by default the one of its own name.",
                        "", 0, 256},
              &anim::ClipSetup::source);
        visit(FieldInfo{"start", "It is trimmed to start here.", "seconds", 0, 1e6f}, &anim::ClipSetup::start);
        visit(FieldInfo{"end", "And to end here.", "seconds", 0, endless}, &anim::ClipSetup::end);
        visit(FieldInfo{"travel", "Where its root motion comes from."}, &anim::ClipSetup::travel);
        visit(FieldInfo{"velocity", "Its travel, if that is given.", "units/s"}, &anim::ClipSetup::velocity);
        visit(FieldInfo{"footsteps", "Adds an event at each landing of a foot."}, &anim::ClipSetup::footsteps);
        visit(FieldInfo{"mirror", "Swaps left and right."}, &anim::ClipSetup::mirror);
        visit(FieldInfo{"additive", "Makes it a difference from the first frame of its reference."},
              &anim::ClipSetup::additive);
        visit(FieldInfo{"reference", "By default itself.", "", 0, 256}, &anim::ClipSetup::reference);
        visit(FieldInfo{"events", "Added to its own.", "", 0, 1024}, &anim::ClipSetup::events);
        visit(FieldInfo{"ranges", "Added to its own.", "", 0, 256}, &anim::ClipSetup::ranges);
        visit(FieldInfo{"curves", "Added to its own.", "", 0, 64}, &anim::ClipSetup::curves);
    }
};

template <> struct FieldTable<anim::Branch> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"joint", "With all below it.", "", 0, 256}, &anim::Branch::joint);
        visit(FieldInfo{"weight", "How much of the layer they take.", "", 0, 1}, &anim::Branch::weight);
    }
};

template <> struct FieldTable<anim::Mask> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What layers call it.", "", 0, 256}, &anim::Mask::name);
        visit(FieldInfo{"branches", "Later ones override earlier ones.", "", 0, 256}, &anim::Mask::branches);
    }
};

template <> struct FieldTable<GraphDesc> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"up", "In model space."}, &GraphDesc::up);
        visit(FieldInfo{"forward", "The way that the character faces, in model space."}, &GraphDesc::forward);
        visit(FieldInfo{"max_fades", "States of one machine that blend at once.", "", 2, 8}, &GraphDesc::max_fades);
        visit(FieldInfo{"max_events", "In one update. A range counts twice while it is open.", "", 0, 1024},
              &GraphDesc::max_events);
        visit(FieldInfo{"parameters", "What the game sets.", "", 0, 256}, &GraphDesc::parameters);
        visit(FieldInfo{"clips", "Made from the model's.", "", 0, 2048}, &GraphDesc::clips);
        visit(FieldInfo{"masks", "For layers and slots.", "", 0, 64}, &GraphDesc::masks);
        visit(FieldInfo{"nodes", "In any order.", "", 0, 4096}, &GraphDesc::nodes);
        visit(FieldInfo{"root", "The node that gives the final pose; by default the last.", "", 0, 256},
              &GraphDesc::root);
    }
};

} // namespace sparkbone
