#pragma once

#include <sparkbone/core/fields.hpp>
#include <sparkbone/graph/nodes.hpp>

// The field tables of nodes.hpp and machine.hpp.
namespace sparkbone {

template <> struct FieldTable<anim::Blending> {
    static constexpr const char* names[] = {"crossfade", "inertial"};
};

template <> struct FieldTable<anim::Interruption> {
    static constexpr const char* names[] = {"any", "higher", "never"};
};

template <> struct FieldTable<anim::Placing> {
    static constexpr const char* names[] = {"given", "speed", "velocity"};
};

template <> struct FieldTable<anim::LayerMode> {
    static constexpr const char* names[] = {"cover", "model_space", "additive"};
};

template <> struct FieldTable<Compare> {
    static constexpr const char* names[] = {"triggered", "greater", "less", "equal", "not_equal"};
};

template <> struct FieldTable<SpringShape> {
    static constexpr const char* names[] = {"sphere", "capsule", "plane"};
};

template <> struct FieldTable<Condition> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"parameter", "The one that is tested.", "", 0, 256}, &Condition::parameter);
        visit(FieldInfo{"test",
                        "\"triggered\" is true of a trigger that is waiting, and of anything else that is not 0."},
              &Condition::test);
        visit(FieldInfo{"value", "What it is compared with."}, &Condition::value);
    }
};

template <> struct FieldTable<anim::State> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What transitions call it.", "", 0, 256}, &anim::State::name);
        visit(FieldInfo{"node", "The node or clip that it plays; by default the one of its own name.", "", 0, 256},
              &anim::State::node);
        visit(FieldInfo{"ends", "An outer machine's windows wait for such a state."}, &anim::State::ends);
    }
};

template <> struct FieldTable<anim::Transition> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"from", "Its states. With none, every state but its target.", "", 0, 1024},
              &anim::Transition::from);
        visit(FieldInfo{"to", "Where it leads.", "", 0, 256}, &anim::Transition::to);
        visit(FieldInfo{"when", "All of these must hold.", "", 0, 16}, &anim::Transition::when);
        visit(FieldInfo{"after", "Not before this share of the state's clip or cycle.", "", 0, 1},
              &anim::Transition::after);
        visit(FieldInfo{"before", "Nor after this share.", "", 0, 1}, &anim::Transition::before);
        visit(FieldInfo{"range", "Only within a range of this name in the state's clip.", "", 0, 256},
              &anim::Transition::range);
        visit(FieldInfo{"wait", "Not before this long in the state.", "seconds", 0, 3600}, &anim::Transition::wait);
        visit(FieldInfo{"priority", "The highest is taken first.", "", -1000, 1000}, &anim::Transition::priority);
        visit(FieldInfo{"duration", "Of the blend.", "seconds", 0, 3600}, &anim::Transition::duration);
        visit(FieldInfo{"blending", "How one motion gives way to the next."}, &anim::Transition::blending);
        visit(FieldInfo{"interruption", "Which transitions may start before the blend is over."},
              &anim::Transition::interruption);
        visit(FieldInfo{"match_phase", "Starts the new clips at the phase of the old."},
              &anim::Transition::match_phase);
        visit(FieldInfo{"start_time", "How far in the new clips start otherwise.", "seconds", 0, 3600},
              &anim::Transition::start_time);
    }
};

template <> struct FieldTable<anim::Machine> {
    static constexpr const char* name = "machine";
    static constexpr const char* help = "Plays one of its states at a time.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Machine::name);
        visit(FieldInfo{"states", "It starts in the first.", "", 0, 1024}, &anim::Machine::states);
        visit(FieldInfo{"transitions", "The ways between them.", "", 0, 4096}, &anim::Machine::transitions);
    }
};

template <> struct FieldTable<anim::Warp> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"target", "A vector parameter with a place in the world.", "", 0, 256}, &anim::Warp::target);
        visit(FieldInfo{"range", "The clip's range over which it is bent; by default all of it.", "", 0, 256},
              &anim::Warp::range);
        visit(FieldInfo{"stand_off", "It stops this far short.", "units", 0}, &anim::Warp::stand_off);
        visit(FieldInfo{"face", "Also turns to face the target."}, &anim::Warp::face);
        visit(FieldInfo{"facing", "A vector parameter with a direction in the world to face instead.", "", 0, 256},
              &anim::Warp::facing);
        visit(FieldInfo{"max_distance", "The most that is added to the clip's own way.", "units", 0, endless},
              &anim::Warp::max_distance);
        visit(FieldInfo{"max_turn_rate", "The most that is added to its own turn.", "radians/s", 0, endless},
              &anim::Warp::max_turn_rate);
        visit(FieldInfo{"when", "There is no warp while this is 0."}, &anim::Warp::when);
    }
};

template <> struct FieldTable<anim::Play> {
    static constexpr const char* name = "play";
    static constexpr const char* help = "Plays a clip.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Play::name);
        visit(FieldInfo{"clip", "By default the one of its own name.", "", 0, 256}, &anim::Play::clip);
        visit(FieldInfo{"loop", "Otherwise it holds its last frame."}, &anim::Play::loop);
        visit(FieldInfo{"speed", "Negative plays backwards.", "", -1000, 1000}, &anim::Play::speed);
        visit(FieldInfo{"whole_motion", "Fades take nothing from its root motion."}, &anim::Play::whole_motion);
        visit(FieldInfo{"warp", "Bends its root motion to land on a target."}, &anim::Play::warp);
    }
};

template <> struct FieldTable<anim::Point> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"clip", "What plays alone at this place.", "", 0, 256}, &anim::Point::clip);
        visit(FieldInfo{"x", "Its place."}, &anim::Point::x);
        visit(FieldInfo{"y", "On the second axis."}, &anim::Point::y);
    }
};

template <> struct FieldTable<anim::BlendClips> {
    static constexpr const char* name = "blend_clips";
    static constexpr const char* help = "A blend space of one or two dimensions.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::BlendClips::name);
        visit(FieldInfo{"points", "Its clips.", "", 0, 16}, &anim::BlendClips::points);
        visit(FieldInfo{"x", "The position among them."}, &anim::BlendClips::x);
        visit(FieldInfo{"y", "On the second axis."}, &anim::BlendClips::y);
        visit(
            FieldInfo{
                "placing",
                "Whether the clips are where their points say, or at the speed or velocity of their root motion."},
            &anim::BlendClips::placing);
        visit(FieldInfo{"loop", "Otherwise they hold their last frames."}, &anim::BlendClips::loop);
        visit(FieldInfo{"speed", "Negative plays backwards.", "", -1000, 1000}, &anim::BlendClips::speed);
    }
};

template <> struct FieldTable<anim::MatchTag> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "One of the database's tags.", "", 0, 256}, &anim::MatchTag::name);
        visit(FieldInfo{"when", "Frames must have it while this is not 0, and else lack it."}, &anim::MatchTag::when);
    }
};

template <> struct FieldTable<MotionSettings> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"half_life", "In which the prediction goes half way to the stick.", "seconds", 0.001f, 100},
              &MotionSettings::half_life);
        visit(FieldInfo{"search_interval", "Between searches.", "seconds", 0.01f, 100},
              &MotionSettings::search_interval);
        visit(FieldInfo{"jump_cost", "How much better than going on another frame must be.", "", 0, 1e9f},
              &MotionSettings::jump_cost);
        visit(FieldInfo{"blend", "Over which a jump is smoothed.", "seconds", 0, 10}, &MotionSettings::blend);
        visit(FieldInfo{"pace", "The share by which a take may play faster or slower.", "", 0, 0.9f},
              &MotionSettings::pace);
        visit(FieldInfo{"steering", "How fast it turns the rest of the way that its take does not.", "1/s", 0, 1000},
              &MotionSettings::steering);
        visit(FieldInfo{"correction", "The most that it slides toward the prediction, as a share of its speed.", "", 0,
                        10},
              &MotionSettings::correction);
        visit(FieldInfo{"catch_up", "In which it goes half way to the position.", "seconds", 0.001f, endless},
              &MotionSettings::catch_up);
        visit(FieldInfo{"max_distance", "The farthest that it gets from there.", "legs", 0, endless},
              &MotionSettings::max_distance);
    }
};

template <> struct FieldTable<anim::Match> {
    static constexpr const char* name = "match";
    static constexpr const char* help = "Steers through a motion database.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Match::name);
        visit(FieldInfo{"database", "Its name in the library.", "", 0, 256}, &anim::Match::database);
        visit(FieldInfo{"velocity", "A vector parameter with the velocity to go at, in the world.", "", 0, 256},
              &anim::Match::velocity);
        visit(FieldInfo{"facing", "Another, with a direction to face. By default it faces the way that it goes.", "", 0,
                        256},
              &anim::Match::facing);
        visit(FieldInfo{"position", "Another, with the game's own place for it, which it keeps near.", "", 0, 256},
              &anim::Match::position);
        visit(FieldInfo{"follows", "It keeps near the position only while this is not 0."}, &anim::Match::follows);
        visit(FieldInfo{"tags", "Its frames have no others.", "", 0, 32}, &anim::Match::tags);
        visit(FieldInfo{"ignored", "Tags that they may have or lack.", "", 0, 32}, &anim::Match::ignored);
        visit(FieldInfo{"settings", "How it follows."}, &anim::Match::settings);
    }
};

template <> struct FieldTable<anim::Blend> {
    static constexpr const char* name = "blend";
    static constexpr const char* help = "Mixes two nodes.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Blend::name);
        visit(FieldInfo{"from", "What plays at a weight of 0.", "", 0, 256}, &anim::Blend::from);
        visit(FieldInfo{"to", "What plays at 1.", "", 0, 256}, &anim::Blend::to);
        visit(FieldInfo{"weight", "From 0 to 1."}, &anim::Blend::weight);
    }
};

template <> struct FieldTable<anim::Select> {
    static constexpr const char* name = "select";
    static constexpr const char* help = "Plays one of a list.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Select::name);
        visit(FieldInfo{"inputs", "The choices.", "", 0, 1024}, &anim::Select::inputs);
        visit(FieldInfo{"index", "Which, counted from 0."}, &anim::Select::index);
        visit(FieldInfo{"duration", "Of the blend.", "seconds", 0, 3600}, &anim::Select::duration);
        visit(FieldInfo{"blending", "How one motion gives way to the next."}, &anim::Select::blending);
        visit(FieldInfo{"match_phase", "Starts the new clips at the phase of the old."}, &anim::Select::match_phase);
    }
};

template <> struct FieldTable<anim::Layer> {
    static constexpr const char* name = "layer";
    static constexpr const char* help = "Lays one node over another.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Layer::name);
        visit(FieldInfo{"input", "What is under it.", "", 0, 256}, &anim::Layer::input);
        visit(FieldInfo{"over", "What is laid over that.", "", 0, 256}, &anim::Layer::over);
        visit(FieldInfo{"weight", "From 0 to 1."}, &anim::Layer::weight);
        visit(FieldInfo{"mask", "One of the graph's masks. With one, it gives no root motion.", "", 0, 256},
              &anim::Layer::mask);
        visit(FieldInfo{"mode", "How it meets what is under it."}, &anim::Layer::mode);
    }
};

template <> struct FieldTable<anim::Slot> {
    static constexpr const char* name = "slot";
    static constexpr const char* help = "A layer on which the game plays any clip.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Slot::name);
        visit(FieldInfo{"input", "What is under it.", "", 0, 256}, &anim::Slot::input);
        visit(FieldInfo{"mask", "One of the graph's masks. With one, it gives no root motion.", "", 0, 256},
              &anim::Slot::mask);
        visit(FieldInfo{"mode", "How it meets what is under it."}, &anim::Slot::mode);
    }
};

template <> struct FieldTable<anim::Nothing> {
    static constexpr const char* name = "nothing";
    static constexpr const char* help = "Plays nothing, so that what is under its layer shows.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Nothing::name);
    }
};

template <> struct FieldTable<anim::Binding> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"inner", "A parameter's name in the sub-graph.", "", 0, 256}, &anim::Binding::inner);
        visit(FieldInfo{"outer", "Its name here.", "", 0, 256}, &anim::Binding::outer);
    }
};

template <> struct FieldTable<anim::SubGraph> {
    static constexpr const char* name = "sub_graph";
    static constexpr const char* help = "Plays another graph.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::SubGraph::name);
        visit(FieldInfo{"graph", "Its name in the library, or that of a file beside this one.", "", 0, 256},
              &anim::SubGraph::graph);
        visit(FieldInfo{"bindings", "For parameters with other names.", "", 0, 256}, &anim::SubGraph::bindings);
    }
};

template <> struct FieldTable<anim::Mirrored> {
    static constexpr const char* name = "mirrored";
    static constexpr const char* help = "Swaps left and right.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Mirrored::name);
        visit(FieldInfo{"input", "The node or clip whose pose it changes.", "", 0, 256}, &anim::Mirrored::input);
        visit(FieldInfo{"when", "While this is not 0."}, &anim::Mirrored::when);
    }
};

template <> struct FieldTable<anim::Reach> {
    static constexpr const char* name = "reach";
    static constexpr const char* help = "Puts a hand or a foot on a target.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Reach::name);
        visit(FieldInfo{"input", "The node or clip whose pose it changes.", "", 0, 256}, &anim::Reach::input);
        visit(FieldInfo{"upper", "The shoulder or the hip.", "", 0, 256}, &anim::Reach::upper);
        visit(FieldInfo{"lower", "The elbow or the knee.", "", 0, 256}, &anim::Reach::lower);
        visit(FieldInfo{"end", "The wrist or the ankle.", "", 0, 256}, &anim::Reach::end);
        visit(FieldInfo{"target", "A vector parameter.", "", 0, 256}, &anim::Reach::target);
        visit(FieldInfo{"pole", "Another, which the elbow or knee turns toward.", "", 0, 256}, &anim::Reach::pole);
        visit(FieldInfo{"space", "Whether its targets are in the world or in model space."}, &anim::Reach::space);
        visit(FieldInfo{"softness", "The share of the limb's length over which it eases into full stretch.", "", 0, 1},
              &anim::Reach::softness);
        visit(FieldInfo{"weight", "From 0 to 1."}, &anim::Reach::weight);
    }
};

template <> struct FieldTable<anim::Aim> {
    static constexpr const char* name = "aim";
    static constexpr const char* help = "Turns a head or a spine toward a target.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Aim::name);
        visit(FieldInfo{"input", "The node or clip whose pose it changes.", "", 0, 256}, &anim::Aim::input);
        visit(FieldInfo{"first", "The turn is shared from this joint down.", "", 0, 256}, &anim::Aim::first);
        visit(FieldInfo{"last", "The joint that aims.", "", 0, 256}, &anim::Aim::last);
        visit(FieldInfo{"target", "A vector parameter.", "", 0, 256}, &anim::Aim::target);
        visit(FieldInfo{"space", "Whether its targets are in the world or in model space."}, &anim::Aim::space);
        visit(FieldInfo{"max_angle", "The most that it turns.", "radians", 0, 3.1416f}, &anim::Aim::max_angle);
        visit(FieldInfo{"weight", "From 0 to 1."}, &anim::Aim::weight);
    }
};

template <> struct FieldTable<anim::Leg> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"upper", "The hip.", "", 0, 256}, &anim::Leg::upper);
        visit(FieldInfo{"lower", "The knee.", "", 0, 256}, &anim::Leg::lower);
        visit(FieldInfo{"end", "The ankle.", "", 0, 256}, &anim::Leg::end);
        visit(FieldInfo{"tip", "The toes, if it has any.", "", 0, 256}, &anim::Leg::tip);
    }
};

template <> struct FieldTable<anim::Feet> {
    static constexpr const char* name = "feet";
    static constexpr const char* help = "Puts feet on the ground.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Feet::name);
        visit(FieldInfo{"input", "The node or clip whose pose it changes.", "", 0, 256}, &anim::Feet::input);
        visit(FieldInfo{"legs", "By default a humanoid's.", "", 0, 16}, &anim::Feet::legs);
        visit(FieldInfo{"lock", "Holds a planted foot still in the world."}, &anim::Feet::lock);
        visit(FieldInfo{"weight", "From 0 to 1."}, &anim::Feet::weight);
    }
};

template <> struct FieldTable<anim::Stride> {
    static constexpr const char* name = "stride";
    static constexpr const char* help = "Makes steps and root motion longer or shorter alike.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Stride::name);
        visit(FieldInfo{"input", "The node or clip whose pose it changes.", "", 0, 256}, &anim::Stride::input);
        visit(FieldInfo{"scale", "From 0 to 4."}, &anim::Stride::scale);
        visit(FieldInfo{"direction", "A vector parameter with the way of travel in model space; by default forward.",
                        "", 0, 256},
              &anim::Stride::direction);
        visit(FieldInfo{"legs", "By default a humanoid's.", "", 0, 16}, &anim::Stride::legs);
    }
};

template <> struct FieldTable<anim::Strand> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"first", "Its top joint. It runs down through each first child.", "", 0, 256},
              &anim::Strand::first);
        visit(FieldInfo{"stiffness", "How hard it is pulled back to its pose.", "", 0}, &anim::Strand::stiffness);
        visit(FieldInfo{"drag", "How much of its speed it loses in a sixtieth of a second.", "", 0, 1},
              &anim::Strand::drag);
        visit(FieldInfo{"radius", "Of each joint, against guards.", "units", 0}, &anim::Strand::radius);
        visit(FieldInfo{"gravity", "A pull in the world."}, &anim::Strand::gravity);
    }
};

template <> struct FieldTable<anim::Guard> {
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"shape", "What it is."}, &anim::Guard::shape);
        visit(FieldInfo{"joint", "What it moves with.", "", 0, 256}, &anim::Guard::joint);
        visit(FieldInfo{"offset", "Its place in that joint's space.", "units"}, &anim::Guard::offset);
        visit(FieldInfo{"tail", "A capsule's other end.", "units"}, &anim::Guard::tail);
        visit(FieldInfo{"normal", "A plane's."}, &anim::Guard::normal);
        visit(FieldInfo{"radius", "A sphere's or a capsule's.", "units", 0}, &anim::Guard::radius);
    }
};

template <> struct FieldTable<anim::Swing> {
    static constexpr const char* name = "swing";
    static constexpr const char* help = "Lets hair, tails and capes follow through.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Swing::name);
        visit(FieldInfo{"input", "The node or clip whose pose it changes.", "", 0, 256}, &anim::Swing::input);
        visit(FieldInfo{"strands", "With none, it has the model's own springs.", "", 0, 256}, &anim::Swing::strands);
        visit(FieldInfo{"guards", "What the strands keep out of.", "", 0, 64}, &anim::Swing::guards);
        visit(FieldInfo{"weight", "From 0 to 1."}, &anim::Swing::weight);
    }
};

template <> struct FieldTable<anim::Custom> {
    static constexpr const char* name = "custom";
    static constexpr const char* help = "A function that the game has added to its library.";
    template <FieldVisitor Visit> static void list(Visit visit) {
        visit(FieldInfo{"name", "What other nodes call it.", "", 0, 256}, &anim::Custom::name);
        visit(FieldInfo{"input", "The node or clip whose pose it changes.", "", 0, 256}, &anim::Custom::input);
        visit(FieldInfo{"function", "Its name there.", "", 0, 256}, &anim::Custom::function);
        visit(FieldInfo{"numbers", "Handed to it.", "", 0, 8}, &anim::Custom::numbers);
        visit(FieldInfo{"vectors", "Vector parameters that are handed to it.", "", 0, 8}, &anim::Custom::vectors);
        visit(FieldInfo{"joints", "Joints that are handed to it.", "", 0, 256}, &anim::Custom::joints);
    }
};

} // namespace sparkbone
