#pragma once

#include <sparkbone/particles/chain.hpp>
#include <sparkbone/particles/detail/integration.hpp>

// The workings of chain.hpp, which includes this at its end.
namespace sparkbone::detail {

template <Object... Stages> inline constexpr std::size_t stage_count<Chain<Stages...>> = sizeof...(Stages);

/// The index of the Move that solves a chain's step: its first, if a built-in force comes before that. Otherwise 0.
template <Object... Stages>
inline constexpr std::size_t solving_move<Chain<Stages...>> = [] {
    const bool moves[] = {std::same_as<Stages, Move>..., false};
    const bool forces[] = {ForceParts<Stages>::built_in..., false};
    bool forced = false;
    for (std::size_t i = 0; i != sizeof...(Stages); forced = forced || forces[i], ++i)
        if (moves[i]) return forced ? i : 0;
    return std::size_t{0};
}();

template <Object C, std::size_t Index>
using PartsAt = ForceParts<std::remove_cvref_t<decltype(std::declval<C&>().template get<Index>())>>;

/// A stage in the form that it runs in.
template <std::size_t Index, Object C> SPARKBONE_DETAIL_INLINE decltype(auto) running_stage(C& chain) {
    constexpr std::size_t move = solving_move<std::remove_const_t<C>>;
    if constexpr (move == 0 || Index > move) {
        return chain.template get<Index>();
    } else if constexpr (Index < move) {
        return PartsAt<C, Index>::acceleration(chain.template get<Index>());
    } else {
        return [&]<std::size_t... Before>(std::index_sequence<Before...>) {
            return Integrate<(PartsAt<C, Before>::damps || ...)>{
                (PartsAt<C, Before>::damping(chain.template get<Before>()) + ...)};
        }(std::make_index_sequence<Index>{});
    }
}

/// Calls `use` with those forms of the stages from `First` up to `Last`.
template <std::size_t First, std::size_t Last, Object C, Object Use>
SPARKBONE_DETAIL_INLINE auto with_stages(C& chain, const Use& use) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return use(running_stage<First + Index>(chain)...);
    }(std::make_index_sequence<Last - First>{});
}

template <Object... Stages> struct Preparation<Chain<Stages...>> {
    SPARKBONE_DETAIL_INLINE static auto of(const Chain<Stages...>& chain) {
        return with_stages<0, sizeof...(Stages)>(chain, [](const auto&... stage) { return detail::fuse(stage...); });
    }
};

/// A chain of forces inside another chain is a force too.
template <VectorizedFunctor... Stages>
    requires((ForceParts<Stages>::built_in || ...) && !(std::same_as<Stages, Move> || ...))
struct ForceParts<Chain<Stages...>> {
    static constexpr bool built_in = true;
    static constexpr bool damps = (ForceParts<Stages>::damps || ...);

    static auto acceleration(const Chain<Stages...>& chain) {
        return with_stages<0, sizeof...(Stages)>(
            chain, [](const Stages&... stage) { return detail::fuse(ForceParts<Stages>::acceleration(stage)...); });
    }
    static float damping(const Chain<Stages...>& chain) {
        return with_stages<0, sizeof...(Stages)>(
            chain, [](const Stages&... stage) { return (ForceParts<Stages>::damping(stage) + ...); });
    }
};

} // namespace sparkbone::detail
