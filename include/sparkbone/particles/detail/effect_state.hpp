#pragma once

#include <sparkbone/particles/detail/field_walker.hpp>

#include <string_view>

namespace sparkbone::detail {

template <LeafField T> T zero_of() { return T(0); }

/// Saves all of a descriptor but its `system`, or fills it from what is stored. Any number is allowed, as in
/// `configure`.
template <AnyArchive A> void exchange_modules(EffectDesc& effect, A& archive) {
    auto exchange = [&]<LeafField T>(std::string_view name, T& value) {
        if (name.starts_with("system.")) return;
        if constexpr (std::same_as<T, ShapeKind>)
            value = archive.between(value, ShapeKind::point, ShapeKind::mesh, "its shape");
        else if constexpr (std::same_as<T, Facing>)
            value = archive.between(value, Facing::camera, Facing::plane, "its facing");
        else value = archive.unless(value, zero_of<T>());
    };
    FieldWalker<decltype(exchange)> walk{exchange};
    walk.members(effect);
    // The shapes that are not in use count too, since a game may switch to one.
    EffectShape& shape = effect.shape;
    [&](auto&... all) { (walk("shape", all), ...); }(shape.point, shape.sphere, shape.box, shape.cone, shape.disc,
                                                     shape.line);
}

} // namespace sparkbone::detail
