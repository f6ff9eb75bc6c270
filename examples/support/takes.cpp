#include "takes.hpp"

#include "figure.hpp"

#include <sparkbone/animation_tools.hpp>
#include <sparkbone/graph_tools.hpp>
#include <sparkbone/io/bvh.hpp>

namespace example {
namespace {

std::string lower_case(std::string text) {
    for (char& letter : text) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return text;
}

/// BVH names no unit, and other formats often name the wrong one.
sb::Result<float> meters_per_unit(const sb::Rig& rig) {
    const sb::Result<sb::Humanoid> body = sb::find_humanoid(rig);
    if (!body) return body.error();
    const sb::Pose rest{rig};
    const glm::vec3 knee = sb::model_position(rest, body->left_leg.lower);
    const float leg = glm::distance(sb::model_position(rest, body->left_leg.upper), knee) +
                      glm::distance(knee, sb::model_position(rest, body->left_leg.end));
    for (const float unit : {1.0f, 0.01f, 0.001f, 0.0254f})
        if (leg * unit > 0.6f && leg * unit < 1.15f) return unit;
    return 0.85f / leg;
}

sb::Result<sb::Model> scaled(sb::Model model, float unit) {
    model.conventions.meters_per_unit = unit;
    return sb::convert(std::move(model), {.meters_per_unit = 1});
}

} // namespace

sb::Result<sb::Model> in_metres(sb::Model model) {
    const sb::Result<float> unit = meters_per_unit(model.rig);
    return unit ? scaled(std::move(model), *unit) : unit.error();
}

Takes figure_takes() {
    Takes takes{or_quit(sb::Rig::create(figure_joints())), {}};
    for (const sb::Clip& clip : make_figure_clips(takes.rig))
        if (clip.name() == "Idle" || clip.name() == "Walk" || clip.name() == "Run")
            takes.desc.takes.push_back({clip, true});
    return takes;
}

sb::Result<Takes> load_takes(const std::string& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code failure;
    for (const auto& entry : std::filesystem::directory_iterator{folder, failure})
        if (lower_case(entry.path().extension().string()) == ".bvh") files.push_back(entry.path());
    if (failure) return sb::Error{folder + ": " + failure.message()};
    std::sort(files.begin(), files.end());

    Takes takes;
    float unit = 0;
    bool stands = false;
    const auto add = [&](const std::filesystem::path& file) -> sb::Result<void> {
        const auto fault = [&](const sb::Error& why) { return sb::Error{file.string() + ": " + why.message}; };
        sb::Result<sb::Model> model = sb::load_bvh(file);
        if (!model) return model.error();
        const sb::Result<float> own_unit = meters_per_unit(model->rig);
        if (!own_unit) return fault(own_unit.error());
        if (unit == 0) unit = *own_unit;
        model = scaled(std::move(*model), unit);
        if (!model || model->clips.empty()) return fault(model ? sb::Error{"it has no motion"} : model.error());
        // Capture often starts and ends on a bad frame.
        const sb::Result<sb::Clip> clip = sb::trim(model->clips[0], 2.0f / 30, model->clips[0].duration() - 2.0f / 30);
        if (!clip) return fault(clip.error());
        const std::string name = lower_case(clip->name());
        const bool stand = name.find("stand") != std::string::npos || name.find("idle") != std::string::npos;
        if (takes.desc.takes.empty() || (stand && !stands && model->rig.matches(takes.rig))) {
            takes.rig = model->rig;
            sb::sample(*clip, 1, takes.desc.stance.emplace(takes.rig));
            stands = stand;
        }
        takes.desc.takes.push_back({*clip});
        return {};
    };
    for (const std::filesystem::path& file : files)
        if (const sb::Result<void> added = add(file); !added) takes.warnings.push_back(added.error().message);
    if (takes.desc.takes.empty())
        return sb::Error{takes.warnings.empty() ? folder + " has no .bvh files" : takes.warnings[0]};
    return takes;
}

sb::Result<Takes> retargeted(const Takes& takes, const sb::Rig& rig) {
    const sb::Result<sb::Retargeter> retargeter =
        sb::Retargeter::create(takes.rig, rig, {.source_reference = takes.desc.stance});
    if (!retargeter) return retargeter.error();
    Takes result{rig, {}, takes.warnings};
    for (const sb::MotionTake& take : takes.desc.takes) {
        const sb::Result<sb::Clip> clip = retargeter->apply(take.clip);
        if (clip) result.desc.takes.push_back({*clip, take.loop});
        else result.warnings.push_back(clip.error().message);
    }
    return result;
}

sb::Result<sb::MotionDatabase> build_database(const Takes& takes) {
    return sb::MotionDatabase::create(takes.rig, takes.desc);
}

} // namespace example
