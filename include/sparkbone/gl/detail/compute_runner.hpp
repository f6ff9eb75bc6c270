#pragma once

#include <sparkbone/core/detail/list.hpp>
#include <sparkbone/gl/detail/compute_state.hpp>

#include <algorithm>

// Runs a pool's commands, and brings its reports back without waiting.
namespace sparkbone::gl::detail {

class ComputePrograms {
public:
    Result<GLuint> find(const gpu::Shader& shader) {
        for (const auto& [id, program] : programs_)
            if (id == shader.id) return GLuint{program};
        Result<Handle> linked = link({{GL_COMPUTE_SHADER, "compute", shader.glsl.c_str()}});
        if (!linked) return linked.error();
        return GLuint{programs_.emplace_back(shader.id, std::move(*linked)).second};
    }
    [[nodiscard]] std::size_t size() const { return programs_.size(); }

private:
    std::vector<std::pair<std::uint64_t, Handle>> programs_;
};

class Fence {
public:
    Fence() = default;
    Fence(Fence&& other) noexcept : sync_(std::exchange(other.sync_, nullptr)) {}
    Fence& operator=(Fence&& other) noexcept {
        std::swap(sync_, other.sync_);
        return *this;
    }
    ~Fence() { clear(); }

    void set() { sync_ = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0); }
    void clear() {
        if (sync_ != nullptr) glDeleteSync(std::exchange(sync_, nullptr));
    }
    [[nodiscard]] bool passed() const {
        return glClientWaitSync(sync_, GL_SYNC_FLUSH_COMMANDS_BIT, 0) != GL_TIMEOUT_EXPIRED;
    }

private:
    GLsync sync_ = nullptr;
};

struct SizedBuffer {
    Handle handle;
    std::size_t bytes = 0;

    /// Keeps what it held, and its name, which the game may have bound. It changes the copy bindings.
    Result<void> grow(std::size_t wanted, GLenum usage) {
        if (wanted <= bytes) return {};
        SizedBuffer held;
        if (bytes > 0) {
            SPARKBONE_DETAIL_TRY(held.allocate(bytes, GL_STREAM_COPY));
            copy_to(held.handle);
        }
        SPARKBONE_DETAIL_TRY(allocate(wanted, usage));
        if (held.bytes > 0) held.copy_to(handle);
        return {};
    }
    Result<void> allocate(std::size_t wanted, GLenum usage) {
        if (handle == 0) handle = new_buffer();
        glBindBuffer(GL_COPY_WRITE_BUFFER, handle);
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(wanted), nullptr, usage);
        GLint64 got = 0;
        glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &got);
        bytes = static_cast<std::size_t>(got);
        return bytes == wanted ? Result<void>{} : error("the GPU has no memory for a buffer of ", wanted, " bytes");
    }
    void copy_to(GLuint other) const {
        glBindBuffer(GL_COPY_READ_BUFFER, handle);
        glBindBuffer(GL_COPY_WRITE_BUFFER, other);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, static_cast<GLsizeiptr>(bytes));
    }
};

class ComputeRunner {
public:
    static constexpr std::size_t most_in_flight = 8;

    explicit ComputeRunner(std::size_t largest_buffer) : largest_buffer_(largest_buffer) {}

    /// False when the GPU is so far behind that another report would have to wait.
    [[nodiscard]] bool can_report() const { return in_flight_ < most_in_flight; }
    [[nodiscard]] GLuint buffer(gpu::Buffer which) const { return at(which).handle; }
    [[nodiscard]] std::size_t bytes() const {
        std::size_t total = 0;
        for (const SizedBuffer& it : buffers_) total += it.bytes;
        for (const Report& it : reports_) total += it.copy.bytes;
        return total;
    }

    /// Later commands rely on these, so after one failure all fail.
    Result<void> run(const gpu::Commands& commands, ComputePrograms& programs, bool report) {
        if (state_) state_ = try_to_run(commands, programs, report);
        return state_;
    }
    [[nodiscard]] const Result<void>& state() const { return state_; }

    /// Calls `take(words)` with each report that has arrived, or if it `waits` with all of them.
    template <std::invocable<std::span<const std::uint32_t>> Take> void collect(bool waits, Take take) {
        for (; in_flight_ > 0 && (waits || reports_[0].fence.passed()); --in_flight_) {
            reports_[0].fence.clear();
            read(reports_[0].copy, reports_[0].copy.bytes, take);
            std::rotate(reports_, reports_ + 1, reports_ + in_flight_);
        }
    }

    /// Waits for the GPU.
    template <std::invocable<std::span<const std::uint32_t>> Take> void read(gpu::Buffer which, Take take) const {
        read(at(which), at(which).bytes, take);
    }

    /// Returns false if there is nothing to draw from.
    [[nodiscard]] bool bind_sprites() const {
        glBindBuffer(GL_ARRAY_BUFFER, buffer(gpu::Buffer::sprites));
        return state_ && buffer(gpu::Buffer::sprites) != 0;
    }
    /// With a program and the attributes in place.
    void draw_sprites() const { draw_strips_indirect(buffer(gpu::Buffer::state)); }

private:
    struct Report {
        SizedBuffer copy;
        Fence fence;
    };

    [[nodiscard]] const SizedBuffer& at(gpu::Buffer which) const { return buffers_[static_cast<std::size_t>(which)]; }

    template <std::invocable<std::span<const std::uint32_t>> Take>
    static void read(const SizedBuffer& from, std::size_t bytes, Take& take) {
        const BufferGuard guard{GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING};
        glBindBuffer(GL_COPY_READ_BUFFER, from.handle);
        const void* const words =
            glMapBufferRange(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(bytes), GL_MAP_READ_BIT);
        if (words == nullptr) return;
        take(std::span{static_cast<const std::uint32_t*>(words), bytes / 4});
        glUnmapBuffer(GL_COPY_READ_BUFFER);
    }

    /// New storage each time, so that the GPU may still be reading the old.
    void upload(gpu::Buffer which, std::span<const std::uint32_t> words) {
        SizedBuffer& to = buffers_[static_cast<std::size_t>(which)];
        if (to.handle == 0) to.handle = new_buffer();
        to.bytes = words.size_bytes();
        glBindBuffer(GL_COPY_WRITE_BUFFER, to.handle);
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(to.bytes), words.data(), GL_STREAM_DRAW);
    }

    Result<void> try_to_run(const gpu::Commands& commands, ComputePrograms& programs, bool report) {
        if (commands.tables.size_bytes() > largest_buffer_)
            return error("one step's tables and uploaded births take ", commands.tables.size_bytes(),
                         " bytes, but the device's limit is ", largest_buffer_);
        const ComputeGuard guard;
        upload(gpu::Buffer::constants, commands.constants);
        upload(gpu::Buffer::tables, commands.tables);
        for (GLuint i = 1; i < gpu::buffer_count; ++i) {
            SPARKBONE_DETAIL_TRY(buffers_[i].grow(commands.bytes[i], GL_DYNAMIC_COPY));
            glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, buffers_[i].handle);
        }
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, buffer(gpu::Buffer::state));
        for (const gpu::Dispatch& dispatch : commands.dispatches) {
            const Result<GLuint> program = programs.find(*dispatch.shader);
            if (!program) return program.error();
            glUseProgram(*program);
            glBindBufferRange(GL_UNIFORM_BUFFER, 0, buffer(gpu::Buffer::constants), dispatch.constants_offset,
                              dispatch.constants_size);
            if (dispatch.indirect) glDispatchComputeIndirect(*dispatch.indirect);
            else glDispatchCompute(dispatch.groups[0], dispatch.groups[1], dispatch.groups[2]);
            glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
        }
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
        if (!report) return {};
        Report& next = reports_[in_flight_];
        SPARKBONE_DETAIL_TRY(next.copy.grow(at(gpu::Buffer::report).bytes, GL_STREAM_READ));
        at(gpu::Buffer::report).copy_to(next.copy.handle);
        next.fence.set();
        ++in_flight_;
        return {};
    }

    std::size_t largest_buffer_;
    SizedBuffer buffers_[gpu::buffer_count];
    Report reports_[most_in_flight];
    std::size_t in_flight_ = 0;
    Result<void> state_;
};

} // namespace sparkbone::gl::detail
