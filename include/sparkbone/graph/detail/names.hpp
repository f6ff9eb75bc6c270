#pragma once

#include <sparkbone/animation/model.hpp>
#include <sparkbone/core/detail/field_checks.hpp>
#include <sparkbone/core/detail/spelling.hpp>
#include <sparkbone/graph/detail/joint_names.hpp>
#include <sparkbone/graph/detail/plan.hpp>
#include <sparkbone/graph/fields.hpp>

#include <map>

// What all steps of building a graph share: the first fault, and looking names up.
namespace sparkbone::detail {

class GraphChecker : public FieldChecker<GraphChecker> {
public:
    explicit GraphChecker(const GraphDesc& desc) { examine({}, desc); }

private:
    friend FieldChecker;
    using FieldChecker::examine;

    void examine(const FieldInfo& info, const anim::Input& input) {
        examine(info, input.value);
        examine({.high = 256}, input.parameter);
    }
    void relate(const anim::Transition& it) {
        require(it.after <= it.before, "before", "is less than after, ", it.after);
    }
    void relate(const GraphDesc& desc) {
        require(length(cross(desc.up, desc.forward)) > 1e-3f * length(desc.up) * length(desc.forward), "forward",
                "must be a direction, and another than up");
    }
};

using NameTable = std::map<std::string, GraphIndex, std::less<>>;

class GraphNames {
public:
    explicit GraphNames(const Rig& rig) : rig_(rig), body_(find_humanoid(rig)) {}

    std::optional<FieldFault> fault;
    std::string path; // Of what is being built.

    template <MessagePart... Parts> bool require(bool holds, std::string_view field, const Parts&... cause) {
        if (!holds && !fault) fault = {concat(path, path.empty() || field.empty() ? "" : ".", field), concat(cause...)};
        return holds;
    }
    template <Object T> bool require(const Result<T>& result, std::string_view field) {
        return result || require(false, field, result.error().message);
    }

    template <Object... Tables>
    GraphIndex unknown(std::string_view field, const char* kind, std::string_view name, const Tables&... tables) {
        if (fault) return no_part;
        NearestName nearest{name};
        const auto consider = [&](const auto& table) {
            for (const auto& entry : table) nearest.consider(entry.first);
        };
        (consider(tables), ...);
        if (name.empty()) require(false, field, "needs the name of a ", kind);
        else require(false, field, "there is no ", kind, " '", name.substr(0, 256), "'", nearest.advice());
        return no_part;
    }
    GraphIndex find(const NameTable& table, std::string_view field, const char* kind, std::string_view name) {
        const auto found = table.find(name);
        return found != table.end() ? found->second : unknown(field, kind, name, table);
    }
    bool add(NameTable& table, std::string_view field, const char* kind, const std::string& name, std::size_t index) {
        return require(!name.empty(), field, "a ", kind, " needs a name") &&
               require(table.emplace(name, static_cast<GraphIndex>(index)).second, field, "another ", kind,
                       " is called '", name, "'");
    }

    /// Gives the root after a fault.
    std::size_t joint(std::string_view field, const std::string& name) {
        const Result<std::size_t> found = find_joint(rig_, body_, name);
        return require(found, field) ? *found : 0;
    }
    std::size_t joint_if_named(std::string_view field, const std::string& name) {
        return name.empty() ? no_joint : joint(field, name);
    }

    std::vector<Limb> legs(const std::vector<anim::Leg>& named) {
        if (named.empty())
            return require(body_, "legs") ? std::vector{body_->left_leg, body_->right_leg} : std::vector<Limb>{};
        std::vector<Limb> found;
        for (const anim::Leg& leg : named) {
            const std::string at = concat("legs[", found.size(), "].");
            found.push_back({joint(at + "upper", leg.upper), joint(at + "lower", leg.lower), joint(at + "end", leg.end),
                             joint_if_named(at + "tip", leg.tip)});
            require_below(at + "lower", found.back().lower, found.back().upper);
            require_below(at + "end", found.back().end, found.back().lower);
        }
        return found;
    }
    void require_below(std::string_view field, std::size_t low, std::size_t top) {
        if (!fault)
            require(low != top && rig_.is_under(low, top), field, "'", rig_.name(low), "' is not below '",
                    rig_.name(top), "'");
    }

private:
    const Rig& rig_;
    Result<Humanoid> body_;
};

} // namespace sparkbone::detail
