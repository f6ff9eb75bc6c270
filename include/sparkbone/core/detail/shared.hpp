#pragma once

#include <sparkbone/core/detail/access.hpp>

#include <atomic>

namespace sparkbone::detail {

/// Joint ownership of a value that no longer changes, safe to copy from many threads. `std::shared_ptr` would do, but
/// it takes as long to compile as a quarter of the library.
template <Object T> class Shared {
public:
    Shared() = default;
    explicit Shared(T&& value) : block_(new Block{{1}, std::move(value)}) {}
    Shared(const Shared& other) noexcept : block_(other.block_) {
        if (block_ != nullptr) block_->owners.fetch_add(1, std::memory_order_relaxed);
    }
    Shared(Shared&& other) noexcept : block_(std::exchange(other.block_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(block_, other.block_);
        return *this;
    }
    ~Shared() {
        if (block_ != nullptr) release(block_);
    }

    explicit operator bool() const noexcept { return block_ != nullptr; }
    const T& operator*() const noexcept { return block_->value; }
    const T* operator->() const noexcept { return &block_->value; }
    bool operator==(const Shared&) const = default;

private:
    struct Block {
        std::atomic<std::size_t> owners;
        T value;
    };

    SPARKBONE_DETAIL_OUT_OF_LINE static void release(Block* block) noexcept {
        if (block->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete block;
    }

    Block* block_ = nullptr;
};

} // namespace sparkbone::detail
