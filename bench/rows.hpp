// What is compared with what, and the targets.
#pragma once

#include <cstdint>

namespace harness {

enum class Aim : std::uint8_t { faster, within };

struct Row {
    const char* work;
    const char* ours;
    const char* against;
    Aim aim;
    double native_target; // 0 for a row that is only for information.
    double portable_target = 0;
};

inline constexpr Row rows[] = {
    {"the character frame", "character frame", "ozz frame", Aim::faster, 2},
    {"  with cold, compressed clips", "character frame, cold", "ozz frame, cold", Aim::faster, 2},
    {"  machine and clocks", "character frame: clocks", "released character frame: clocks", Aim::faster, 2},
    {"  sampling and blending", "character frame: sampling", "ozz frame: sampling", Aim::faster, 0},
    {"  feet", "character frame: feet", "ozz frame: feet", Aim::faster, 1},
    {"  look-at", "character frame: look-at", "ozz frame: look-at", Aim::faster, 1},
    {"  model matrices", "character frame: matrices", "ozz frame: matrices", Aim::faster, 0},
    {"  palette", "character frame: palette", "ozz frame: palette", Aim::faster, 1},
    {"the character frame", "character frame", "released character frame", Aim::faster, 0},
    {"10,000 characters, each", "character frame, 10,000", "character frame", Aim::within, 0},
    {"10,000 paced by distance", "paced crowd", "character frame, 10,000", Aim::faster, 3},
    {"  with IK on the far ones too", "paced crowd, far IK", "character frame, 10,000", Aim::faster, 3},
    {"  with the mix on the CPU", "paced crowd, mixed", "character frame, 10,000", Aim::faster, 3},
    {"the character frame as a graph", "graph frame", "character frame", Aim::within, 1.1},
    {"  its clocks", "graph frame: clocks", "character frame: clocks", Aim::within, 0},
    {"  with 200 states", "graph frame, 200 states", "graph frame, 5 states", Aim::within, 1.1},
    {"a model-space layer", "model-space layer", "local-space layer", Aim::within, 1.5},
    {"  while it fades", "model-space layer, fading", "local-space layer", Aim::within, 1.5},

    {"the effect frame, one effect", "effect frame", "released effect frame", Aim::faster, 2},
    {"  update", "effect frame: update", "released effect frame: update", Aim::faster, 0},
    {"  bounds", "effect frame: bounds", "released effect frame: bounds", Aim::faster, 0},
    {"  sort", "effect frame: sort", "released effect frame: sort", Aim::faster, 0},
    {"  sprites", "effect frame: sprites", "released effect frame: sprites", Aim::faster, 0},
    {"the same as 1,000 effects", "small effects", "released small effects", Aim::faster, 2},
    {"  update", "small effects: update", "released small effects: update", Aim::faster, 0},
    {"  bounds", "small effects: bounds", "released small effects: bounds", Aim::faster, 0},
    {"  sort", "small effects: sort", "released small effects: sort", Aim::faster, 0},
    {"  sprites", "small effects: sprites", "released small effects: sprites", Aim::faster, 0},
    {"1,000,000 particles, each", "effect frame, 1,000,000", "effect frame", Aim::within, 0},
    {"write_quads", "quads", "filling the quads", Aim::within, 1.4},
    {"write_indexed_quads", "indexed quads", "six vertices", Aim::faster, 0},
    {"  from a draw list", "indexed quads of a batch", "six vertices", Aim::faster, 0},
    {"Trails::write", "trails", "filling the trails", Aim::within, 2},
    {"Ribbon::write", "ribbon", "filling the ribbon", Aim::within, 2},

    {"1,000 instances of one asset", "world of 1,000", "effect frame", Aim::within, 1.3},
    {"  update and bounds", "world of 1,000: update", "effect frame: update", Aim::within, 0},
    {"  the draw list", "world of 1,000: list", "effect frame: sprites", Aim::within, 0},
    {"  against 1,000 Effects", "world of 1,000", "small effects", Aim::faster, 0},
    {"a layer read from a file", "layer from a file", "layer in code", Aim::within, 1.2},
    {"10,000 instances, each", "world of 10,000", "world of 1,000", Aim::within, 0},
    {"  nine in ten out of view", "world of 10,000, a tenth seen", "world of 10,000", Aim::faster, 4},
    {"  the same, of ten particles", "world of 10,000 small, a tenth seen", "world of 10,000 small", Aim::faster, 4},

    {"compressed clips, warm", "compressed, warm", "ACL, warm", Aim::faster, 3},
    {"  with the caches swept", "compressed, swept", "ACL, swept", Aim::faster, 1},
    {"compressed clip, forward", "play compressed", "ozz play", Aim::faster, 2},
    {"compressed clip, any time", "seek compressed", "ozz seek", Aim::faster, 8},
    {"skinning, 4 influences", "skinning", "ozz skinning", Aim::faster, 1.5},
    {"  also normalising normals", "skinning, normalised", "ozz skinning", Aim::faster, 1},
    {"two compressed clips, blended", "crowd, compressed", "ozz crowd", Aim::faster, 0},
    {"two clips as loaded, blended", "crowd", "ozz crowd", Aim::faster, 3, 1.7},
    {"two clips as loaded, blended", "crowd", "scalar GLM", Aim::faster, 8},
    {"two clips as loaded, blended", "crowd", "scalar GLM, our folded tracks", Aim::faster, 0},
    {"two clips as loaded, blended", "crowd", "OGRE skeletons", Aim::faster, 15},

    {"a spring joint, four colliders", "springs", "springs, scalar", Aim::faster, 2},
    {"  on a frame between steps", "springs, between steps", "springs, scalar", Aim::faster, 0},

    {"a motion search", "motion search", "motion search, brute force", Aim::faster, 0},
    {"  among 10x the frames", "motion search, ten times", "motion search", Aim::within, 6, 6},
    {"building 10x the frames, each", "motion database, ten times", "motion database", Aim::within, 2},

    {"fountain, 100,000 particles", "fountain", "function pointer", Aim::faster, 12, 5},
    {"fountain, 100,000 particles", "fountain", "ring buffer", Aim::faster, 0},
    {"  with random lifetimes", "fountain, random lifetimes", "function pointer, random lifetimes", Aim::faster, 8},
    {"  with a plain functor", "fountain, plain functor", "function pointer", Aim::faster, 1, 1},
    {"  with a function pointer", "fountain, function pointer", "function pointer", Aim::faster, 0},
    {"gravity and a floor", "gravity and floor", "OGRE ParticleFX", Aim::faster, 15},
    {"  with friction", "gravity and floor, friction", "gravity and floor", Aim::within, 0},
    {"fountain, 4,000,000", "fountain, 4,000,000", "bare pass", Aim::within, 1.3},
    {"1,000 systems of 100", "1,000 systems", "fountain", Aim::within, 2},
    {"chain of four modules", "chain", "fused by hand", Aim::within, 1.2},
    {"the same as an Effect", "effect", "fused by hand", Aim::within, 1.6},
    {"depth sort of 100,000", "depth sort", "std::sort", Aim::faster, 5},
    {"two threads, particles", "effect, two threads", "effect, one thread", Aim::faster, 1.7},
    {"two threads, characters", "crowd, two threads", "crowd", Aim::faster, 1.7},
    {"two threads, four big effects", "four effects, two threads", "four effects, one thread", Aim::faster, 1.7},

    {"the traced fountain step", "GPU step, traced", "GPU step, by hand", Aim::within, 1.15, 1.15},
    {"  with removal and bounds", "GPU update", "GPU step, by hand", Aim::within, 0},
    {"recording 10x the particles", "GPU recording, ten times", "GPU recording", Aim::within, 1.1, 1.1},
    {"  a chain of nine modules", "GPU recording, long chain", "GPU recording", Aim::within, 0},

    {"loading the Knight, cooked", "Knight, cooked file", "Knight, glTF", Aim::faster, 20, 20},
    {"  from memory", "Knight, cooked", "Knight, copy", Aim::within, 3, 3},
    {"  with compressed clips", "Knight, compressed, cooked", "Knight, compressed, copy", Aim::within, 3, 3},
    {"loading the library, cooked", "library, cooked file", "library, glTF", Aim::faster, 20, 20},
    {"  from memory", "library, cooked", "library, copy", Aim::within, 3, 3},
    {"  with compressed clips", "library, compressed, cooked", "library, compressed, copy", Aim::within, 3, 3},

    {"10x the splashes, each", "feed, ten times", "feed", Aim::within, 2},
    {"10x the joints to compress", "compress, ten times", "compress", Aim::within, 2},
    {"10x the joints to loop", "make_loop, ten times", "make_loop", Aim::within, 2},
    {"10x the joints to retarget", "retarget, ten times", "retarget", Aim::within, 2},
    {"10x the seconds of footsteps", "footsteps, ten times", "footsteps", Aim::within, 2},
    {"a step of a clip 10x as long", "long clip, ten times", "long clip", Aim::within, 2},
};

} // namespace harness
