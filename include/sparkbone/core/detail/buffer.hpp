#pragma once

#include <sparkbone/core/detail/access.hpp>
#include <sparkbone/core/detail/cache.hpp>
#include <sparkbone/core/memory.hpp>

#include <cstdint>
#include <cstring>

namespace sparkbone::detail {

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
        if constexpr (std::is_arithmetic_v<T>) {
            if (size > 0) std::memcpy(data_, values, size * sizeof(T));
        } else {
            for (std::size_t i = 0; i < size_; ++i) new (data_ + i) T(values[i]);
        }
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
        Buffer taken{std::move(other)};
        swap(taken);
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

/// How much of a buffer is in use. A move leaves it at zero, as it leaves the buffer empty.
class Count {
public:
    Count(std::size_t count = 0) : count_(count) {}
    Count(const Count&) = default;
    Count(Count&& other) noexcept : count_(std::exchange(other.count_, 0)) {}
    Count& operator=(const Count&) = default;
    Count& operator=(Count&& other) noexcept {
        count_ = std::exchange(other.count_, 0);
        return *this;
    }
    ~Count() = default;

    std::size_t& operator*() { return count_; }
    std::size_t operator*() const { return count_; }

private:
    std::size_t count_;
};

} // namespace sparkbone::detail
