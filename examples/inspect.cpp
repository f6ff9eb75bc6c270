// Prints what a model file holds, one of its poses as JSON, the layers of an effect as it plays, or a graph.
#include "support/flags.hpp"
#include "support/inspect_effect.hpp"
#include "support/inspect_graph.hpp"
#include "support/load.hpp"

#include <sparkbone/animation/skinner.hpp>

namespace {

void print_material(const sb::Material& material) {
    constexpr const char* modes[] = {"opaque", "masked", "blended"};
    constexpr const char* maps[] = {"base colour", "metallic-roughness", "normal", "occlusion", "emissive"};
    std::printf("  '%s': %s%s", material.name.c_str(), modes[static_cast<int>(material.alpha_mode)],
                material.double_sided ? ", double-sided" : "");
    for (std::size_t i = 0; i < std::size(maps); ++i)
        if (const std::size_t image = material.*sb::material_images[i]; image != sb::no_index)
            std::printf(", %s image %zu", maps[i], image);
    std::puts("");
}

void print_summary(const sb::Model& model) {
    const sb::Conventions& given = model.conventions;
    if (given.meters_per_unit > 0) std::printf("units: %g m\n", given.meters_per_unit);
    else std::puts("units: not given");
    if (given.up != glm::vec3{0}) std::printf("up: (%g, %g, %g)\n", given.up.x, given.up.y, given.up.z);
    else std::puts("up: not given");
    const glm::vec3 size = example::measure(model).size();
    std::printf("size at rest: %g x %g x %g\n\njoints: %zu\n", size.x, size.y, size.z, model.rig.size());
    std::vector<int> depths;
    for (const sb::JointDesc& joint : model.rig.desc().joints) {
        depths.push_back(joint.parent == sb::no_joint ? 1 : std::min(depths[joint.parent] + 1, 40));
        std::printf("%*s%s\n", 2 * depths.back(), "", joint.name.empty() ? "(unnamed)" : joint.name.c_str());
    }
    std::printf("\nmeshes: %zu\n", model.meshes.size());
    for (const sb::Mesh& mesh : model.meshes) {
        std::printf("  '%s': %zu vertices, %zu triangles, ", mesh.name.c_str(), mesh.positions.size(),
                    mesh.indices.size() / 3);
        if (mesh.influences > 0)
            std::printf("%zu joints, up to %zu per vertex", model.skins[mesh.skin].joints.size(), mesh.influences);
        else std::printf("rigid");
        if (!mesh.morph_targets.empty()) std::printf(", %zu morph targets", mesh.morph_targets.size());
        std::puts(mesh.visible ? "" : ", hidden");
    }
    std::printf("\nmaterials: %zu\n", model.materials.size());
    for (const sb::Material& material : model.materials) print_material(material);
    std::printf("images: %zu\n\nclips: %zu\n", model.images.size(), model.clips.size());
    for (std::size_t i = 0; i < model.clips.size(); ++i)
        std::printf("  %zu '%s': %.3f s\n", i, model.clips[i].name().c_str(), model.clips[i].duration());
    if (model.springs.chains.empty()) return;
    std::printf("\nsprings: %zu, with %zu colliders\n", model.springs.chains.size(), model.springs.colliders.size());
    for (const sb::SpringChain& chain : model.springs.chains)
        std::printf("  '%s': %zu joints from '%s', %zu colliders\n", chain.name.c_str(), chain.joints.size(),
                    model.rig.name(chain.joints[0].joint).c_str(), chain.colliders.size());
}

void print_string(const std::string& text) {
    std::putchar('"');
    for (const char letter : text) {
        if (static_cast<unsigned char>(letter) < 32 || letter == '"' || letter == '\\') std::printf("\\u%04x", letter);
        else std::putchar(letter);
    }
    std::putchar('"');
}

void print_numbers(std::span<const float> numbers) {
    const char* before = "[";
    for (const float number : numbers) {
        // JSON has no infinity, which a pose reaches if its scales multiply up far enough.
        if (std::isfinite(number)) std::printf("%s%.9g", before, number);
        else std::printf("%snull", before);
        before = ",";
    }
    std::putchar(']');
}

void print_pose(const sb::Model& model, const sb::Skeleton<sb::Spherical>& skeleton) {
    // A model that was built in code and cooked has no nodes of a file.
    const auto node_of = [&](std::size_t joint) {
        return joint < model.source_nodes.size() ? model.source_nodes[joint] : joint;
    };
    std::printf("{\"nodes\":[");
    for (std::size_t joint = 0; joint < model.rig.size(); ++joint) {
        std::printf("%s\n{\"node\":%zu,\"name\":", joint > 0 ? "," : "", node_of(joint));
        print_string(model.rig.name(joint));
        std::printf(",\"world\":");
        print_numbers({&skeleton.model_matrix(joint)[0].x, 16});
        std::putchar('}');
    }
    std::printf("],\n\"meshes\":[");
    sb::Skinner skinner;
    for (const sb::Mesh& mesh : model.meshes) {
        std::vector<glm::vec3> positions(mesh.positions.size());
        skinner.skin(model, mesh, skeleton, {.positions = positions});
        std::printf("%s\n{\"node\":%zu,\"primitive\":%zu,\"positions\":[", &mesh != model.meshes.data() ? "," : "",
                    node_of(mesh.joint), mesh.primitive);
        for (const glm::vec3& position : positions) {
            if (&position != positions.data()) std::putchar(',');
            print_numbers({&position.x, 3});
        }
        std::printf("]}");
    }
    std::puts("]}");
}

} // namespace

int main(int argc, char** argv) {
    std::optional<std::string> file;
    std::optional<std::string> clip_name;
    std::optional<std::string> scene;
    std::optional<std::string> graph_model;
    bool json = false;
    bool schema = false;
    double time = std::numeric_limits<double>::quiet_NaN(); // Unless it is given.
    example::Flags flags{"inspect", "Prints what a model holds, one of its poses, an effect's layers, or a graph."};
    flags.text("FILE", "", file, "The model, .effect.json or .graph.json to open");
    flags.text("--model", "FILE", graph_model, "The model that a graph is for");
    flags.text("--scene", "NAME_OR_INDEX", scene, "One scene of a glTF file; all by default");
    flags.toggle("--json", json, "Print every node's matrix and every skinned vertex");
    flags.text("--clip", "INDEX_OR_NAME", clip_name, "Pose the model with this clip");
    flags.number("--time", "SECONDS", time, -1e30, 1e30, "The time in the clip (0 by default) or the effect (1)");
    flags.toggle("--schema", schema, "Print the JSON Schema of effect files");
    flags.needs("--clip", "--json");
    flags.parse(argc, argv);

    const bool timed = !std::isnan(time);
    if (schema) {
        if (file || graph_model || scene || json || timed) example::quit("--schema takes no file and no other flag");
        example::print_effect_schema();
        return 0;
    }
    if (!file) example::quit("FILE is required\nRun with --help for more information.");
    if (graph_model || example::is_graph(*file)) {
        if (!graph_model) example::quit("a graph needs --model, since it names that model's clips and joints");
        if (json || timed) example::quit("--json, --clip and --time are not for graphs");
        example::print_graph(*file, example::or_quit(example::load_model(*graph_model, false, scene.value_or(""))));
        return 0;
    }
    if (example::is_effect(*file)) {
        if (scene || json) example::quit("--scene, --json and --clip are for models, not effects");
        if (time < 0 || time > 3600) example::quit("--time: takes a number from 0 to 3600 for an effect");
        example::print_effect(*file, timed ? time : 1);
        return 0;
    }
    if (timed && !clip_name) example::quit("--time requires --clip");

    const sb::Model model = example::or_quit(example::load_model(*file, !json, scene.value_or("")));
    if (!json) {
        print_summary(model);
        return 0;
    }
    sb::Skeleton<sb::Spherical> skeleton{model.rig};
    if (clip_name) {
        // Here an index comes first, so that a script can go through clips that are themselves named by numbers.
        sb::Result<sb::Clip> clip = model.find_clip(*clip_name);
        for (std::size_t i = 0; i < model.clips.size(); ++i)
            if (std::to_string(i) == *clip_name) clip = model.clips[i];
        skeleton.play(example::or_quit(clip), {.loop = false, .start_time = timed ? static_cast<float>(time) : 0});
    }
    skeleton.update(0);
    print_pose(model, skeleton);
}
