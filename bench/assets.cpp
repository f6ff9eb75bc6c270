#include "assets.hpp"

#include <sparkbone/animation/skinning.hpp>
#include <sparkbone/io/bvh.hpp>
#include <sparkbone/io/gltf.hpp>
#include <support/figure.hpp>

#include <tiny_gltf.h>

namespace bench {
namespace {

Character load_character() {
    const sb::Result<sb::Model> library = corpus_model("AnimationLibrary_Godot_Standard.gltf");
    if (!library) std::puts("The corpus is not there, so the examples' figure stands in for the AnimationLibrary.");
    const sb::Model model = library ? *library : example::make_figure();
    Character it{model,
                 {*model.find_clip(library ? "Walk_Loop" : "Walk"), *model.find_clip(library ? "Jog_Fwd_Loop" : "Run")},
                 model.meshes.back(),
                 {},
                 {},
                 {}};

    it.mesh.influences = 4;
    it.mesh.joints.clear();
    it.mesh.weights.clear();
    const sb::Mesh& source = model.meshes.back();
    for (std::size_t i = 0; i < source.positions.size() * 4; ++i) {
        const bool present = i % 4 < source.influences;
        it.mesh.joints.push_back(source.joints[i / 4 * source.influences + (present ? i % 4 : 0)]);
        it.mesh.weights.push_back(present ? source.weights[i / 4 * source.influences + i % 4] : 0);
    }
    sb::Skeleton<> skeleton{model.rig};
    skeleton.play(it.clips[0]);
    skeleton.update(0.4f);
    it.palette.resize(model.skins[source.skin].joints.size());
    sb::skin_matrices(model.skins[source.skin], skeleton.model_matrices(), it.palette);
    sb::Random random{5};
    for (int i = 0; i < 4096; ++i) {
        it.random_times.push_back(random.uniform(0, it.clips[0].duration()));
        it.frame_times.push_back(std::fmod(static_cast<float>(i) * frame, it.clips[0].duration()));
    }
    return it;
}

} // namespace

sb::Result<sb::Model> corpus_model(const std::string& name) {
    const std::string path = CORPUS "/models/" + name;
    return name.ends_with(".bvh") ? sb::load_bvh(path) : sb::load_gltf(path);
}

sb::ClipDesc tracks_as_in_file(std::size_t clip) {
    sb::ClipDesc desc = character().clips[clip].to_desc();
    tinygltf::Model file;
    std::string ignored;
    if (!tinygltf::TinyGLTF{}.LoadASCIIFromFile(&file, &ignored, &ignored,
                                                CORPUS "/models/AnimationLibrary_Godot_Standard.gltf"))
        return desc;
    const auto& animation = *std::find_if(file.animations.begin(), file.animations.end(),
                                          [&](const auto& it) { return it.name == desc.name; });
    for (sb::Track& track : desc.tracks) {
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (track.times.size() > 1 || channel.target_path != sb::detail::name_of(track.channel) ||
                static_cast<std::size_t>(channel.target_node) != character().model.source_nodes[track.target])
                continue;
            // In this file, every track that loading folds has two keys.
            track.add_key(desc.duration, glm::vec4{track.values[0]});
            if (animation.samplers[static_cast<std::size_t>(channel.sampler)].interpolation == "STEP")
                track.mode = sb::KeyMode::step;
        }
    }
    return desc;
}

const Character& character() {
    static const Character loaded = load_character();
    return loaded;
}

} // namespace bench
