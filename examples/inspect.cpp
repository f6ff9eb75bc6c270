// Prints what a model file holds, or one of its poses as JSON.
#include "support/load.hpp"

#include <sparkbone/animation/skinner.hpp>

namespace {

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
        std::puts("");
    }
    std::printf("\nmaterials: %zu\nimages: %zu\n\nclips: %zu\n", model.materials.size(), model.images.size(),
                model.clips.size());
    for (std::size_t i = 0; i < model.clips.size(); ++i)
        std::printf("  %zu '%s': %.3f s\n", i, model.clips[i].name().c_str(), model.clips[i].duration());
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
    std::printf("{\"nodes\":[");
    for (std::size_t joint = 0; joint < model.rig.size(); ++joint) {
        std::printf("%s\n{\"node\":%zu,\"name\":", joint > 0 ? "," : "", model.source_nodes[joint]);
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
                    model.source_nodes[mesh.joint], mesh.primitive);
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
    const example::Flags flags{argc, argv, "inspect FILE [--json] [--clip INDEX_OR_NAME] [--time SECONDS]"};
    if (flags.file().empty()) flags.refuse("which file?");
    if (flags.has("--clip") && !flags.has("--json")) flags.refuse("--clip needs --json");
    if (flags.has("--time") && !flags.has("--clip")) flags.refuse("--time needs --clip");
    const auto time = static_cast<float>(flags.number("--time", 0, -1e30, 1e30));
    const sb::Model model = example::or_quit(example::load_model(flags.file(), !flags.has("--json")));
    if (!flags.has("--json")) {
        print_summary(model);
        return 0;
    }
    sb::Skeleton<sb::Spherical> skeleton{model.rig};
    if (flags.has("--clip")) {
        // Here an index comes first, so that a script can go through clips that are themselves named by numbers.
        sb::Result<sb::Clip> clip = model.find_clip(flags.text("--clip"));
        for (std::size_t i = 0; i < model.clips.size(); ++i)
            if (std::to_string(i) == flags.text("--clip")) clip = model.clips[i];
        skeleton.play(example::or_quit(clip), {.loop = false, .start_time = time});
    }
    skeleton.update(0);
    print_pose(model, skeleton);
}
