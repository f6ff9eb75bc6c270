#pragma once

#include <sparkbone/core/config.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace sparkbone {

/// Where an object takes its memory from. `context` is passed back to both functions and must outlive the object.
struct Allocator {
    void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = [](void*, std::size_t bytes,
                                                                                    std::size_t alignment) {
        return ::operator new(bytes, std::align_val_t{alignment});
    };
    void (*deallocate)(void* context, void* memory, std::size_t bytes,
                       std::size_t alignment) = [](void*, void* memory, std::size_t, std::size_t alignment) {
        ::operator delete(memory, std::align_val_t{alignment});
    };
    void* context = nullptr;
};

namespace detail {

inline constexpr std::size_t cache_line = 64;

template <class T>
concept Object = std::is_object_v<T>;

constexpr std::size_t divide_up(std::size_t value, std::size_t step) { return (value + step - 1) / step; }
constexpr std::size_t round_up(std::size_t value, std::size_t step) { return divide_up(value, step) * step; }

/// An aligned array of fixed size. Assigning one of the same size allocates nothing, which is what rollback needs.
template <Object T> class Buffer {
public:
    Buffer() = default;
    Buffer(std::size_t size, const Allocator& allocator, const T& value = T{}) : allocator_(allocator) {
        reserve(size);
        for (std::size_t i = 0; i < size; ++i) new (data_ + i) T(value);
    }
    Buffer(const T* values, std::size_t size, const Allocator& allocator) : allocator_(allocator) {
        reserve(size);
        for (std::size_t i = 0; i < size_; ++i) new (data_ + i) T(values[i]);
    }
    Buffer(const Buffer& other) : Buffer(other.data_, other.size_, other.allocator_) {}
    Buffer(Buffer&& other) noexcept { swap(other); }

    Buffer& operator=(const Buffer& other) {
        if (this == &other) return *this;
        if (size_ != other.size_) {
            Buffer copy{other.data_, other.size_, size_ != 0 ? allocator_ : other.allocator_};
            swap(copy);
            return *this;
        }
        for (std::size_t i = 0, count = size_; i < count; ++i) data_[i] = other.data_[i];
        return *this;
    }
    Buffer& operator=(Buffer&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Buffer() {
        for (T& item : *this) item.~T();
        if (data_ != nullptr) allocator_.deallocate(allocator_.context, data_, size_ * sizeof(T), cache_line);
    }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t size_bytes() const noexcept { return size_ * sizeof(T); }
    [[nodiscard]] T* data() noexcept { return data_; }
    [[nodiscard]] const T* data() const noexcept { return data_; }
    [[nodiscard]] T* begin() noexcept { return data_; }
    [[nodiscard]] T* end() noexcept { return data_ + size_; }
    [[nodiscard]] const T* begin() const noexcept { return data_; }
    [[nodiscard]] const T* end() const noexcept { return data_ + size_; }
    [[nodiscard]] std::span<T> span() noexcept { return {data_, size_}; }
    [[nodiscard]] std::span<const T> span() const noexcept { return {data_, size_}; }
    [[nodiscard]] const Allocator& allocator() const noexcept { return allocator_; }
    T& operator[](std::size_t index) noexcept { return data_[index]; }
    const T& operator[](std::size_t index) const noexcept { return data_[index]; }

private:
    void reserve(std::size_t size) {
        if (size == 0) return;
        if (size > PTRDIFF_MAX / sizeof(T)) fail("an array is too large to allocate");
        data_ = static_cast<T*>(allocator_.allocate(allocator_.context, size * sizeof(T), cache_line));
        if (data_ == nullptr) fail("the allocator returned null");
        size_ = size;
    }
    void swap(Buffer& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
        std::swap(allocator_, other.allocator_);
    }

    T* data_ = nullptr;
    std::size_t size_ = 0;
    Allocator allocator_;
};

/// Makes a value assignable even when it is a capturing lambda, by constructing it anew.
template <Object T> class Assignable {
public:
    Assignable(T value) : value_(std::move(value)) {}
    Assignable(const Assignable&) = default;
    Assignable(Assignable&&) noexcept(std::is_nothrow_move_constructible_v<T>) = default;
    ~Assignable() = default;

    Assignable& operator=(const Assignable& other) {
        if (this == &other) return *this;
        if constexpr (std::is_copy_assignable_v<T>) value_ = other.value_;
        else rebuild(T(other.value_));
        return *this;
    }
    Assignable& operator=(Assignable&& other) noexcept {
        if (this != &other) rebuild(std::move(other.value_));
        return *this;
    }

    T& operator*() noexcept { return value_; }
    const T& operator*() const noexcept { return value_; }

private:
    void rebuild(T&& value) noexcept {
        value_.~T();
        new (&value_) T(std::move(value));
    }

    T value_;
};

/// The way in to what a public type keeps private from users but not from the kernels.
struct Access {
    template <Object T, Object... Args>
    SPARKBONE_DETAIL_INLINE static auto internals(T& object, const Args&... args)
        -> decltype(object.internals(args...)) {
        return object.internals(args...);
    }
    template <Object T, Object Inside> static T make(Inside inside) { return T{std::move(inside)}; }
    template <Object T> static auto prefetch(T& object) -> decltype(object.prefetch_internals()) {
        object.prefetch_internals();
    }
};

/// Asks for the start of some memory; the processor sees for itself that the rest is wanted.
SPARKBONE_DETAIL_INLINE void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__) || defined(__clang__)
    const char* const end = static_cast<const char*>(address) + (bytes < 64 * cache_line ? bytes : 64 * cache_line);
    for (const char* at = static_cast<const char*>(address); at < end; at += cache_line) __builtin_prefetch(at, 1);
#endif
}

} // namespace detail
} // namespace sparkbone
