#pragma once

#include <sparkbone/effects/detail/custom_kernel.hpp>
#include <sparkbone/effects/modules.hpp>
#include <sparkbone/particles/shapes.hpp>

namespace sparkbone {

/// A field of your own module, as files and editors see it.
struct ModuleField {
    std::string name{};      ///< Its key in a file.
    fx::ModuleValue value{}; ///< Its default: a float, a `glm::vec3`, or a `glm::vec4` for a colour.
    std::string help{};      ///< A sentence for a tooltip.
    std::string unit{};      ///< Such as "units/s".
    float low = -1e9f;       ///< The least value of each component.
    float high = 1e9f;       ///< The greatest.
};

/// When your own module runs.
enum class ModuleStage : std::uint8_t {
    force,      ///< Before the move. What it adds to the velocity counts as a steady acceleration.
    after_move, ///< Last, in the order of the layer's list. It sees the life that is left after the step.
};

/// What there is to know about your own module.
struct ModuleDesc {
    std::string name{};                     ///< Its "type" in a file. It may not be a built-in module's.
    std::vector<ModuleField> fields{};      ///< At most 16.
    ModuleStage stage = ModuleStage::force; ///< When it runs.
    std::string help{};                     ///< A sentence for a tooltip.
};

/// Callable as const with `(auto& p, auto& tick)` on lanes, or with a third argument whose `number(i)`, `vector(i)` and
/// `color(i)` give the module's field `i` for each particle.
template <class F>
concept EffectModule = std::copy_constructible<F> && (detail::TakesFields<F> || detail::TakesTick<F>);

/// Your own modules and emission surfaces, by the names that effects use. An asset keeps what it needs from here.
class EffectLibrary {
public:
    /// Adds a module, or replaces the one of that name. With an executor, it is called from several threads at once.
    template <EffectModule F> void add_module(ModuleDesc desc, F functor) {
        const std::size_t index = index_of(desc.name);
        modules_.resize(maximum(modules_.size(), index + 1));
        kernels_.resize(modules_.size());
        modules_[index] = std::move(desc);
        kernels_[index] = detail::CustomKernel{std::move(functor)};
    }

    /// Adds a mesh for `fx::FromSurface`, or replaces the one of that name.
    SPARKBONE_DETAIL_ON_DEMAND
    void add_surface(std::string name, FromMesh surface) {
        std::erase_if(surfaces_, [&](const auto& held) { return held.first == name; });
        surfaces_.emplace_back(std::move(name), std::move(surface));
    }

    /// The modules, in the order in which they were first added.
    [[nodiscard]] std::span<const ModuleDesc> modules() const { return modules_; }
    /// The module of that name, or null.
    [[nodiscard]] const ModuleDesc* find_module(std::string_view name) const {
        return index_of(name) < modules_.size() ? &modules_[index_of(name)] : nullptr;
    }
    /// The surfaces, with their names.
    [[nodiscard]] std::span<const std::pair<std::string, FromMesh>> surfaces() const { return surfaces_; }

private:
    friend detail::Access;

    [[nodiscard]] std::size_t index_of(std::string_view name) const {
        std::size_t index = 0;
        while (index < modules_.size() && modules_[index].name != name) ++index;
        return index;
    }
    [[nodiscard]] const detail::CustomKernel& internals(const std::string& name) const {
        return kernels_[index_of(name)];
    }

    std::vector<ModuleDesc> modules_;
    std::vector<detail::CustomKernel> kernels_;
    std::vector<std::pair<std::string, FromMesh>> surfaces_;
};

} // namespace sparkbone
