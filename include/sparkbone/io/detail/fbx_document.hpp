#pragma once

#include <sparkbone/io/detail/fbx_records.hpp>
#include <sparkbone/io/detail/import_common.hpp>

namespace sparkbone::detail {

/// The objects of an FBX 7 file and the links between them. It points into the file.
class FbxDocument {
public:
    struct Property {
        std::string_view name; // Where it lies in the file.
        glm::dvec3 value;
    };
    struct Object {
        std::int64_t id;
        std::string_view name;
        std::string_view kind; // Such as "Skin" for a "Deformer".
        FbxRecord record;
        std::vector<Property> properties{};

        [[nodiscard]] bool is(std::string_view type) const { return record.name == type; }
        /// The last one counts.
        [[nodiscard]] const Property* find(std::string_view property) const {
            for (std::size_t i = properties.size(); i-- > 0;)
                if (properties[i].name == property) return &properties[i];
            return nullptr;
        }
        [[nodiscard]] glm::vec3 vector(std::string_view property, const glm::vec3& fallback) const {
            return find(property) != nullptr ? glm::vec3{find(property)->value} : fallback;
        }
        [[nodiscard]] double number(std::string_view property, double fallback) const {
            return find(property) != nullptr ? find(property)->value.x : fallback;
        }
    };
    /// `from` belongs to `to`, or drives its `property`. A null `to` is the scene's root.
    struct Link {
        const Object* from;
        const Object* to;
        std::string_view property;
        bool from_property;
        std::size_t place = 0; // In the file's order.
    };

    std::vector<Object> objects; // In order of id.
    Object node_defaults{};
    FbxRecord header{};

    Result<void> read(std::string_view file, Budget& budget) {
        FbxRecord root = FbxRecord::root_of(file);
        FbxRecord connections;
        while (std::optional<FbxRecord> section = root.take_child()) {
            if (section->name == "FBXHeaderExtension") header = *section;
            if (section->name == "Definitions") SPARKBONE_DETAIL_TRY(read_defaults(*section, budget));
            if (section->name == "Objects") SPARKBONE_DETAIL_TRY(read_objects(*section, budget));
            if (section->name == "Connections") connections = *section;
        }
        std::sort(objects.begin(), objects.end(), [](const Object& a, const Object& b) { return a.id < b.id; });
        return read_links(connections, budget);
    }

    [[nodiscard]] std::size_t index_of(const Object& object) const {
        return static_cast<std::size_t>(&object - objects.data());
    }

    /// In the file's order.
    [[nodiscard]] std::span<const Link> links_to(const Object* object) const {
        const auto found = std::equal_range(links_.begin(), links_.end(), Link{nullptr, object, "", false}, by_target);
        return {found.first, found.second};
    }

    /// The first object of a type that another belongs to, or null.
    [[nodiscard]] const Link* owner(const Object& object, std::string_view type) const {
        for (const Link& link : links_from(object))
            if (link.to != nullptr && link.to->is(type)) return &link;
        return nullptr;
    }

    [[nodiscard]] std::span<const Link> links_from(const Object& object) const {
        const auto found =
            std::equal_range(reverse_.begin(), reverse_.end(), Link{&object, nullptr, "", false}, by_source);
        return {found.first, found.second};
    }

    /// Null for a node at the top.
    [[nodiscard]] const Object* parent(const Object& node) const {
        for (const Link& link : links_from(node))
            if (link.to != nullptr && link.to->is("Model") && link.property.empty()) return link.to;
        return nullptr;
    }

private:
    static bool by_target(const Link& a, const Link& b) { return std::less<>{}(a.to, b.to); }
    static bool by_source(const Link& a, const Link& b) { return std::less<>{}(a.from, b.from); }

    static Result<void> read_properties(const FbxRecord& record, Object& object, Budget& budget) {
        FbxRecord list = record.child("Properties70");
        while (std::optional<FbxRecord> it = list.take_child()) {
            Property property{it->fields.next().text, glm::dvec3{0}};
            for (int i = 0; i < 3; ++i) it->fields.take(); // Its types and flags.
            for (glm::length_t i = 0; i < 3; ++i) property.value[i] = it->fields.next().number;
            SPARKBONE_DETAIL_TRY(budget.push(object.properties, property));
        }
        return {};
    }

    Result<void> read_defaults(FbxRecord section, Budget& budget) {
        while (std::optional<FbxRecord> type = section.take_child())
            if (type->fields.next().text == "Model")
                return read_properties(type->child("PropertyTemplate"), node_defaults, budget);
        return {};
    }

    Result<void> read_objects(FbxRecord section, Budget& budget) {
        while (const std::optional<FbxRecord> record = section.take_child()) {
            FbxFields fields = record->fields;
            Object object{fields.next().whole, fields.next().text, fields.next().text, *record};
            // A name comes with its type: "name\0\1Type" in binary, and "Type::name" in text.
            if (fields.binary) object.name = object.name.substr(0, object.name.find('\0'));
            else if (const std::size_t mark = object.name.find("::"); mark != std::string_view::npos)
                object.name.remove_prefix(mark + 2);
            if (!object.is("Geometry") && !object.is("AnimationCurve"))
                SPARKBONE_DETAIL_TRY(read_properties(*record, object, budget));
            SPARKBONE_DETAIL_TRY(budget.push(objects, std::move(object)));
        }
        return {};
    }

    [[nodiscard]] const Object* find(std::int64_t id) const {
        const auto found = std::lower_bound(objects.begin(), objects.end(), id,
                                            [](const Object& it, std::int64_t wanted) { return it.id < wanted; });
        return id != 0 && found != objects.end() && found->id == id ? &*found : nullptr;
    }

    Result<void> read_links(FbxRecord section, Budget& budget) {
        while (std::optional<FbxRecord> it = section.take_child()) {
            const bool from_property = it->fields.next().text.starts_with('P');
            const Object* from = find(it->fields.next().whole);
            if (from_property) it->fields.take();
            const std::int64_t to = it->fields.next().whole;
            if (from != nullptr && (to == 0 || find(to) != nullptr))
                SPARKBONE_DETAIL_TRY(
                    budget.push(links_, {from, find(to), it->fields.next().text, from_property, links_.size()}));
        }
        SPARKBONE_DETAIL_TRY(budget.reserve(reverse_, links_.size()));
        reverse_.assign(links_.begin(), links_.end());
        std::sort(links_.begin(), links_.end(),
                  [](const Link& a, const Link& b) { return a.to != b.to ? by_target(a, b) : a.place < b.place; });
        std::sort(reverse_.begin(), reverse_.end(),
                  [](const Link& a, const Link& b) { return a.from != b.from ? by_source(a, b) : a.place < b.place; });
        return {};
    }

    std::vector<Link> links_;
    std::vector<Link> reverse_;
};

} // namespace sparkbone::detail
