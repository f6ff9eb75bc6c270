#pragma once

#include <sparkbone/particles/chain.hpp>
#include <sparkbone/particles/pass.hpp>

// Which kernels run an Update functor, and in what order. Each returns whether any particle died.
namespace sparkbone::detail {

inline constexpr std::size_t tile_size = 1024;
/// A plain functor may touch every column, so fewer particles fit in the nearest cache.
inline constexpr std::size_t plain_tile_size = 256;

inline namespace SPARKBONE_DETAIL_ISA {

/// Calls `run(columns, pass)` on pieces that stay in cache from one kernel to the next.
template <std::size_t Size = tile_size, std::predicate<Columns, const Pass&> Run>
bool for_each_tile(Columns columns, const Pass& pass, Run run) {
    bool any_dead = false;
    for (std::size_t offset = 0; offset < pass.count; offset += Size)
        any_dead |= run(Columns{columns.data + offset, columns.stride}, pass.part(offset, Size));
    return any_dead;
}

/// A copy of some of a tile's columns, as they were before its first stage.
template <std::size_t Count, std::size_t Size> class SavedColumns {
public:
    Columns save(Columns tile, std::size_t particles, std::size_t first = 0) {
        for (std::size_t column = first; column < Count; ++column)
            for (std::size_t i = 0; i < particles; i += lane_count)
                Floats::load(tile.data + column * tile.stride + i).store(values_ + column * stride + i);
        return {values_, stride};
    }

private:
    static constexpr std::size_t stride = Size + column_padding;

    alignas(cache_line) float values_[Count * stride];
};

/// Runs the prepared stages of `fused` and then `last` on one tile, and ages it. A module may specialise this.
template <Object Last> struct LastStage {
    template <ParticleStorage S, Field Writes, Object U>
    static bool run(const U& fused, const Last& last, Columns tile, const Pass& pass) {
        return run_fused<S, Writes>(detail::followed_by(fused, last), tile, pass);
    }
};

template <ParticleStorage S, Object U> void run_stages(U& update, Columns columns, Pass& pass, Columns start) {
    if constexpr (Staged<U>) {
        with_stages<0, stage_count<U>>(update,
                                       [&](auto&... stage) { (run_stages<S>(stage, columns, pass, start), ...); });
    } else {
        pass.seed = combine(pass.seed, 1); // Each stage counts its draws from zero.
        run_stage<S>(update, columns, pass, start);
    }
}

/// `columns` points at the pass's first particle.
template <Object U> struct Schedule {
    template <ParticleStorage S> static bool run(U& update, Columns columns, const Pass& pass) {
        if constexpr (VectorizedFunctor<U>) {
            return run_fused<S, writes_of<U>()>(prepared(update), columns, pass);
        } else {
            SavedColumns<life_column + 1, plain_tile_size> saved;
            return for_each_tile<plain_tile_size>(columns, pass, [&](Columns part, Pass tile) {
                const Columns start = saved.save(part, tile.count, Staged<U> ? 0 : life_column);
                if constexpr (Staged<U>) run_stages<S>(update, part, tile, start);
                else run_stage<S>(update, part, tile, part);
                return age_tile(part, tile, start);
            });
        }
    }
};

/// The looks at the end of a chain share no field with motion but life, and their parameters would not fit in the
/// registers beside its own, so each gets a loop to itself.
template <VectorizedFunctor First, VectorizedFunctor... Rest> struct Schedule<Chain<First, Rest...>> {
    using Stages = Chain<First, Rest...>;

    /// The index of the last stage before those looks.
    static constexpr std::size_t last = [] {
        const bool looks[] = {false, Look<decltype(prepared(std::declval<const Rest&>()))>...};
        std::size_t index = sizeof...(Rest);
        while (looks[index]) --index;
        return index;
    }();

    static constexpr Field writes = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return (writes_of<First>() | ... | (Index < last ? writes_of<Rest>() : Field::none));
    }(std::index_sequence_for<Rest...>{});

    template <ParticleStorage S> static bool run(const Stages& chain, Columns columns, const Pass& pass) {
        const auto fused = with_stages<0, last>(chain, [](const auto&... stage) { return detail::fuse(stage...); });
        const auto looks = with_stages<last + 1, stage_count<Stages>>(
            chain, [](const auto&... look) { return std::tuple{prepared(look)...}; });
        using Last = std::tuple_element_t<last, std::tuple<First, Rest...>>;
        return for_each_tile(columns, pass, [&](Columns part, const Pass& tile) {
            const bool any_dead =
                LastStage<Last>::template run<S, writes>(fused, chain.template get<last>(), part, tile);
            std::apply([&](const auto&... look) { (run_look(look, part, tile), ...); }, looks);
            return any_dead;
        });
    }
};

/// Lanes on a storage that has no columns: a few particles at a time are turned into columns and back.
template <ParticleStorage S, Object U> bool run_transposed(U& update, S& storage, const Pass& pass) {
    using P = ParticleOf<S>;
    constexpr std::size_t stride = 64;
    alignas(cache_line) float values[column_count<P> * stride] = {};
    tame_spare_lanes({values, stride});
    bool any_dead = false;
    for (std::size_t offset = 0; offset < pass.count; offset += stride) {
        const Pass tile = pass.part(offset, stride);
        for (std::size_t i = 0; i < tile.count; ++i) store_particle<P>(storage.get(tile.first + i), values + i, stride);
        any_dead |= Schedule<U>::template run<S>(update, {values, stride}, tile);
        for (std::size_t i = 0; i < tile.count; ++i) storage.set(tile.first + i, load_particle<P>(values + i, stride));
    }
    return any_dead;
}

template <ParticleStorage S, Object U> bool run_pass(U& update, S& storage, const Pass& pass) {
    if constexpr (ColumnStorage<S>) {
        const Columns columns = Access::internals(storage);
        return Schedule<U>::template run<S>(update, {columns.data + pass.first, columns.stride}, pass);
    } else if constexpr (VectorizedFunctor<U> || Staged<U>) {
        return run_transposed(update, storage, pass);
    } else {
        return run_on_rows(update, storage, pass);
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
