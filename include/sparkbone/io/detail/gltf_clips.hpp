#pragma once

#include <sparkbone/io/detail/gltf_accessors.hpp>
#include <sparkbone/io/detail/gltf_nodes.hpp>

#include <charconv>

namespace sparkbone::detail {

/// Reads a glTF file's animations into a model that has its rig.
class GltfClipReader {
public:
    GltfClipReader(std::span<const GltfNode> nodes, GltfAccessors& accessors, Budget& budget, Model& model)
        : nodes_(nodes), accessors_(accessors), budget_(budget), model_(model) {}

    Result<void> read(const std::vector<Json>& animations) {
        SPARKBONE_DETAIL_TRY(budget_.resize(last_driven_by_, 3 * model_.rig.size() + model_.rig.morph_count()));
        const auto has_extras = [](const Json& it) { return holds_anything(it.get("extras")); };
        keeps_extras_ = std::any_of(animations.begin(), animations.end(), has_extras);
        if (keeps_extras_) SPARKBONE_DETAIL_TRY(budget_.reserve(model_.clip_extras, animations.size()));
        for (std::size_t i = 0; i < animations.size(); ++i)
            SPARKBONE_DETAIL_TRY(within(read_clip(animations[i], i), "animations[", i, "]"));
        budget_.release(last_driven_by_);
        return {};
    }

private:
    /// One joint, or a run of morphs. With a count of 0 there is nothing to play.
    struct Target {
        Channel channel = Channel::translation;
        std::size_t first = 0;
        std::size_t count = 0;
        bool in_other_scene = false;
    };

    /// A channel's path, or for KHR_animation_pointer its pointer.
    static std::string_view path_in(const Json& target) {
        const Json& pointer = target.get("extensions").get("KHR_animation_pointer").get("pointer");
        return (pointer && target.get("path").text == "pointer" ? pointer : target.get("path")).text;
    }

    /// Removes `prefix` and the whole number after it from a path. Gives `no_index` if they are not there.
    static std::size_t take_index(std::string_view& path, std::string_view prefix) {
        if (!path.starts_with(prefix)) return no_index;
        std::size_t index = no_index;
        const char* const end = path.data() + path.size();
        path.remove_prefix(
            static_cast<std::size_t>(std::from_chars(path.data() + prefix.size(), end, index).ptr - path.data()));
        return index;
    }

    [[nodiscard]] Target target_of(const Json& target) const {
        std::string_view path = path_in(target);
        std::size_t index = target.get("node").index();
        if (path.starts_with('/')) {
            index = take_index(path, "/nodes/");
            path.remove_prefix(path.starts_with('/') ? 1 : path.size());
        }
        if (index >= nodes_.size()) return {};
        const GltfNode& node = nodes_[index];
        if (node.joint == no_joint || (path.starts_with("weights") && !nodes_[node.root].in_scene))
            return {.in_other_scene = true};
        if (path == "translation") return {Channel::translation, node.joint, 1};
        if (path == "rotation") return {Channel::rotation, node.joint, 1};
        if (path == "scale") return {Channel::scale, node.joint, 1};
        if (path == "weights") return {Channel::morph, node.first_morph, node.morph_count};
        const std::size_t morph = take_index(path, "weights/");
        return morph < node.morph_count && path.empty() ? Target{Channel::morph, node.first_morph + morph, 1}
                                                        : Target{};
    }

    /// Returns false if the clip drives any of it already.
    bool claim(const Target& target, std::size_t clip) {
        const std::size_t start = static_cast<std::size_t>(target.channel) * model_.rig.size() + target.first;
        const std::span<std::size_t> drivers = std::span{last_driven_by_}.subspan(start, target.count);
        if (std::find(drivers.begin(), drivers.end(), clip + 1) != drivers.end()) return false;
        std::fill(drivers.begin(), drivers.end(), clip + 1);
        return true;
    }

    Result<void> read_clip(const Json& source, std::size_t clip) {
        const std::vector<Json>& channels = source.get("channels").items;
        const std::vector<Json>& samplers = source.get("samplers").items;
        ClipDesc desc;
        bool for_other_scene = false;
        for (std::size_t i = 0; i < channels.size(); ++i) {
            const std::size_t sampler = channels[i].get("sampler").index();
            if (sampler >= samplers.size())
                return error("channels[", i, "].sampler is ", sampler, ", but there are ", samplers.size(),
                             " samplers");
            const Target target = target_of(channels[i].get("target"));
            for_other_scene = for_other_scene || target.in_other_scene;
            if (target.count > 0 && claim(target, clip))
                SPARKBONE_DETAIL_TRY(within(read_tracks(samplers[sampler], target, desc), "samplers[", sampler, "]"));
            else if (!target.in_other_scene)
                warn(model_, concat("animations[", clip, "].channels[", i, "] is skipped: its '",
                                    excerpt(path_in(channels[i].get("target"))),
                                    target.count > 0 ? "' is driven already" : "' drives nothing that can be played"));
        }
        if (for_other_scene && desc.tracks.empty()) return {};
        if (keeps_extras_)
            SPARKBONE_DETAIL_TRY(copy_json(source.get("extras"), model_.clip_extras.emplace_back(), budget_));
        SPARKBONE_DETAIL_TRY(copy_name(name_in(source), desc.name, budget_));
        return add_clip(model_, std::move(desc), budget_);
    }

    Result<void> read_tracks(const Json& sampler, const Target& driven, ClipDesc& desc) {
        const Channel channel = driven.channel;
        const Json& interpolation = sampler.get("interpolation");
        const bool cubic = interpolation.text == "CUBICSPLINE";
        const bool step = interpolation.text == "STEP";
        if (interpolation && !cubic && !step && interpolation.text != "LINEAR")
            return error("its interpolation is '", excerpt(interpolation.text), "', which glTF does not define");
        const std::size_t width = components_of(channel);
        const std::size_t targets = driven.count;
        const std::size_t entries = cubic ? 3 : 1;
        SPARKBONE_DETAIL_GET(times, within(accessors_.read<float>(sampler.get("input").index(), 1), "input"));
        SPARKBONE_DETAIL_GET(values, within(accessors_.read<float>(sampler.get("output").index(), width), "output"));
        if (values.size() / width != std::uint64_t{times.size()} * entries * targets)
            return error("its ", times.size(), " key times need ", std::uint64_t{times.size()} * entries * targets,
                         " values, but it has ", values.size() / width);
        for (std::size_t target = 0; target < targets; ++target) {
            Track track{driven.first + target, channel,
                        cubic ? KeyMode::cubic : (step ? KeyMode::step : KeyMode::interpolated)};
            SPARKBONE_DETAIL_TRY(reserve_keys(track, times.size(), budget_));
            track.times.assign(times.begin(), times.end());
            const auto value = [&](std::size_t entry) {
                return read_value(&values[(entry * targets + target) * width], channel, 1);
            };
            for (std::size_t key = 0; key < times.size(); ++key) {
                track.values.push_back(value(key * entries + entries / 2));
                if (cubic) track.in_tangents.push_back(value(key * 3));
                if (cubic) track.out_tangents.push_back(value(key * 3 + 2));
            }
            SPARKBONE_DETAIL_TRY(budget_.push(desc.tracks, std::move(track)));
        }
        budget_.release(times);
        budget_.release(values);
        return {};
    }

    std::span<const GltfNode> nodes_;
    GltfAccessors& accessors_;
    Budget& budget_;
    Model& model_;
    std::vector<std::size_t>
        last_driven_by_; // One more than a clip's index, for each channel of each joint and each morph.
    bool keeps_extras_ = false;
};

} // namespace sparkbone::detail
