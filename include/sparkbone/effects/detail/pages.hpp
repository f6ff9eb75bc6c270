#pragma once

#include <sparkbone/core/detail/list.hpp>
#include <sparkbone/effects/detail/instance.hpp>
#include <sparkbone/effects/particle.hpp>
#include <sparkbone/particles/storage.hpp>

// All of a world's particles lie in pages of one size, so that memory goes to whichever layer needs it now.
namespace sparkbone::detail {

using EffectStorage = SoA<BasicEffectParticle>;

inline constexpr std::size_t owner_column = column_count<EffectParticle>;
inline constexpr std::size_t trail_column = owner_column + 1; // Only in a layer with trails.

/// The most particles in a page. It is an odd number of cache lines, as for `SoA`.
inline constexpr std::size_t page_capacity = 496;
inline constexpr std::size_t page_floats = page_capacity * (owner_column + 1);

/// How a layer lays out its pages.
struct PageLayout {
    std::size_t columns = owner_column + 1;
    std::size_t capacity = page_capacity; // Also the stride of the columns.

    static PageLayout with_trails() {
        return {trail_column + 1, page_floats / (trail_column + 1) / column_padding * column_padding};
    }
};

/// Particles in a chain of pages, of which only the last has room. The chain leads from the last to the first.
struct PagedPool {
    std::uint32_t last = no_slot;
    std::size_t in_last = 0;
    std::size_t size = 0;
};

template <class C>
concept AnyColumns = std::same_as<C, Columns> || std::same_as<C, ConstColumns>;

template <AnyColumns C> std::uint32_t word_at(C columns, std::size_t column, std::size_t index) {
    return bit_cast<std::uint32_t>(columns.data[column * columns.stride + index]);
}
inline void set_word(Columns columns, std::size_t column, std::size_t index, std::uint32_t word) {
    store_value(word, columns.data + column * columns.stride + index);
}
template <AnyColumns C> SPARKBONE_DETAIL_INLINE EffectParticle particle_at(C columns, std::size_t index) {
    return load_particle<EffectParticle>(columns.data + index, columns.stride);
}

inline void copy_particle(Columns from, std::size_t index, Columns to, std::size_t place, std::size_t columns) {
    for (std::size_t column = 0; column < columns; ++column)
        std::memcpy(to.data + column * to.stride + place, from.data + column * from.stride + index, sizeof(float));
}

/// Asks for some columns of the page that a loop will come to next, as it goes through this one. A page's columns are
/// too short for the processor to see for itself what is coming. The groups that share a cache line take turns.
template <std::size_t... Column> SPARKBONE_DETAIL_INLINE void prefetch_columns(ConstColumns next, std::size_t offset) {
    constexpr std::size_t columns[] = {Column...};
    const auto ask_from = [&](std::size_t first) SPARKBONE_DETAIL_LAMBDA {
        for (std::size_t i = first; i < sizeof...(Column); i += 2)
            prefetch_line(next.data + columns[i] * next.stride + offset);
    };
    if (offset % 16 == 0) ask_from(0);
    else if (offset % 16 == 8) ask_from(1);
}

class PageStore {
public:
    PageStore(std::size_t count, const Allocator& allocator) : pages_(allocator) {
        pages_.reserve(2 * count);
        while (pages_.size() < count) add_page();
    }

    PageStore(const PageStore& other) : PageStore(0, other.pages_.get_allocator().memory) { *this = other; }
    PageStore(PageStore&&) = default;
    PageStore& operator=(PageStore&&) = default;
    ~PageStore() = default;

    /// Copies only the pages in use, and keeps any more that it has, so that rolling back is quick and allocates
    /// nothing.
    PageStore& operator=(const PageStore& other) {
        if (this == &other) return *this;
        while (pages_.size() < other.pages_.size()) add_page();
        free_ = no_slot;
        for (auto page = static_cast<std::uint32_t>(pages_.size()); page-- > 0;) {
            if (page < other.pages_.size() && other.pages_[page].in_use) {
                pages_[page] = other.pages_[page];
            } else {
                release(page);
                pages_[page].stride = 0; // Its spare lanes may name slots that the other world lacks.
            }
        }
        return *this;
    }

    [[nodiscard]] Columns columns(std::uint32_t page, const PageLayout& layout) {
        return {pages_[page].values.data(), layout.capacity};
    }
    [[nodiscard]] ConstColumns columns(std::uint32_t page, const PageLayout& layout) const {
        return {pages_[page].values.data(), layout.capacity};
    }

    /// Calls `visit(page, count)` from the last page to the first. It may remove particles from the page that it is
    /// given.
    template <std::invocable<std::uint32_t, std::size_t> Visit>
    void for_each_page(PagedPool pool, const PageLayout& layout, Visit visit) const {
        for (std::uint32_t page = pool.last; page != no_slot;) {
            const std::uint32_t before = pages_[page].before;
            visit(page, page == pool.last ? pool.in_last : layout.capacity);
            page = before;
        }
    }

    /// The page that `for_each_page` comes to next, or this one if there is none.
    [[nodiscard]] ConstColumns visited_after(std::uint32_t page, const PageLayout& layout) const {
        return columns(pages_[page].before != no_slot ? pages_[page].before : page, layout);
    }

    /// Lengthens a pool by up to `wanted` particles, all at the end of its last page, and returns by how many.
    std::size_t extend(PagedPool& pool, const PageLayout& layout, std::size_t wanted) {
        if (pool.last == no_slot || pool.in_last == layout.capacity) {
            pool.last = take(pool.last, layout);
            pool.in_last = 0;
        }
        const std::size_t count = minimum(wanted, layout.capacity - pool.in_last);
        pool.in_last += count;
        pool.size += count;
        return count;
    }

    void append(PagedPool& pool, const PageLayout& layout, Columns from, std::size_t first, std::size_t count) {
        while (count > 0) {
            const std::size_t added = extend(pool, layout, count);
            const Columns to = columns(pool.last, layout);
            if (added == 1) copy_particle(from, first, to, pool.in_last - 1, layout.columns);
            else
                for (std::size_t column = 0; column < layout.columns; ++column)
                    std::memcpy(to.data + column * to.stride + pool.in_last - added,
                                from.data + column * from.stride + first, added * sizeof(float));
            first += added;
            count -= added;
        }
    }

    /// The pool's last particle takes its place.
    void remove(PagedPool& pool, const PageLayout& layout, std::uint32_t page, std::size_t index) {
        --pool.size;
        --pool.in_last;
        if (page != pool.last || index != pool.in_last)
            copy_particle(columns(pool.last, layout), pool.in_last, columns(page, layout), index, layout.columns);
        if (pool.in_last > 0) return;
        pool.last = release(pool.last);
        pool.in_last = pool.last != no_slot ? layout.capacity : 0;
    }

    void clear(PagedPool& pool) {
        while (pool.last != no_slot) pool.last = release(pool.last);
        pool = {};
    }

    /// Gives spare lanes what every kernel relies on: a lifetime to divide by, and an owner that exists.
    static void tame(Columns columns) {
        give_spare_lanes_a_lifetime(columns);
        std::memset(columns.data + owner_column * columns.stride, 0, columns.stride * sizeof(float));
    }

private:
    struct Page {
        Buffer<float> values;
        std::uint32_t before = no_slot;
        std::size_t stride = 0; // That it was last used with.
        bool in_use = false;
    };

    void add_page() {
        if (pages_.empty()) free_ = no_slot;
        pages_.push_back({Buffer<float>{page_floats, pages_.get_allocator().memory}, free_});
        free_ = static_cast<std::uint32_t>(pages_.size() - 1);
    }

    std::uint32_t take(std::uint32_t before, const PageLayout& layout) {
        if (free_ == no_slot || pages_.empty()) add_page();
        const std::uint32_t page = free_;
        free_ = std::exchange(pages_[page].before, before);
        pages_[page].in_use = true;
        if (std::exchange(pages_[page].stride, layout.capacity) != layout.capacity) {
            std::memset(pages_[page].values.data(), 0, page_floats * sizeof(float));
            tame(columns(page, layout));
        }
        return page;
    }

    /// Returns the page before it.
    std::uint32_t release(std::uint32_t page) {
        pages_[page].in_use = false;
        return std::exchange(pages_[page].before, std::exchange(free_, page));
    }

    List<Page> pages_;
    std::uint32_t free_ = no_slot;
};

} // namespace sparkbone::detail
