// What the *_fields.cpp files declare their tables with.
#pragma once

#include "scene/fields/retime.hpp"

namespace pfx {

// The blocks that are used outside the file that declares them. Others come before their users.
// clang-format off
template <> Record declare<Beam>();
template <> Record declare<Burst>();
template <> Record declare<Camera>();
template <> Record declare<Collision>();
template <> Record declare<Cutoff>();
template <> Record declare<Dissolve>();
template <> Record declare<Effect>();
template <> Record declare<Emitter>();
template <> Record declare<Force>();
template <> Record declare<Light>();
template <> Record declare<Liquid>();
template <> Record declare<Object>();
template <> Record declare<PassesBlock>();
template <> Record declare<Scene>();
template <> Record declare<Shape>();
template <> Record declare<SheetBlock>();
template <> Record declare<SubEmitter>();
template <> Record declare<TextBlock>();
template <> Record declare<Trail>();
template <> Record declare<Volume>();

/// The codec of a field that names none.
template <class T> struct UsualCodec { using Is = std::conditional_t<std::is_enum_v<T>, Word<T>, Block<T>>; };
template <class T> struct UsualCodec<std::optional<T>> { using Is = Maybe<typename UsualCodec<T>::Is>; };
template <class T> struct UsualCodec<Resolved<T>> { using Is = Implied<typename UsualCodec<T>::Is>; };
template <class T> struct UsualCodec<std::vector<T>> { using Is = List<typename UsualCodec<T>::Is>; };
template <> struct UsualCodec<bool> { using Is = Boolean; };
template <> struct UsualCodec<int> { using Is = Integer; };
template <> struct UsualCodec<int64_t> { using Is = Seed; };
template <> struct UsualCodec<double> { using Is = Number; };
template <> struct UsualCodec<std::string> { using Is = Text; };
template <> struct UsualCodec<MaybeAuto> { using Is = NumberOrAuto; };
template <> struct UsualCodec<Range<double>> { using Is = Span; };
template <> struct UsualCodec<Vec2> { using Is = Pair; };
template <> struct UsualCodec<Vec3> { using Is = Vector; };
template <> struct UsualCodec<Size> { using Is = Dimensions; };
template <> struct UsualCodec<Color> { using Is = Tint; };
template <> struct UsualCodec<Orientation> { using Is = Turn; };
template <> struct UsualCodec<Texture> { using Is = TextureName; };
template <> struct UsualCodec<ModelFile> { using Is = ModelName; };
// clang-format on

template <class C>
constexpr bool kHoldsList = requires {
  C::kIsList;
};

template <class C>
constexpr bool kHasKeyframes = false;
template <class C>
constexpr bool kHasKeyframes<Keyed<C>> = true;
template <class C, class Holder>
constexpr bool kHasKeyframes<Maybe<C, Holder>> = kHasKeyframes<C>;
template <>
inline constexpr bool kHasKeyframes<Turn> = true;

template <class C>
constexpr bool kIsAngle = std::is_same_v<C, Turn> || std::is_same_v<C, Keyed<Euler>> ||
                          std::is_same_v<C, Maybe<Keyed<Heading>>>;

template <class C>
constexpr Type kErased{
    [](const Node& node, void* value, const Reading& in) {
      return C::read(node, *static_cast<typename C::Value*>(value), in);
    },
    [](const void* value) { return C::write(*static_cast<const typename C::Value*>(value)); },
    [](void* value, double pace, int power) {
      Retimed<C>::apply(*static_cast<typename C::Value*>(value), pace, power);
    },
    &C::schema,
    &C::describe,
    &control_of<C>,
    &record_in<C>,
    kHoldsList<C>,
    kHasKeyframes<C>,
    kIsAngle<C>};

/// Builds the Record of the struct T. A field's default is its member's initial value.
template <class T>
class Fields {
 public:
  Fields(const char* name, const char* help) : record_{name, help} {}

  template <class Given = void, class Member, class Base>
  Field& add(const char* name, Member Base::*member, const char* help) {
    using C = std::conditional_t<std::is_void_v<Given>, typename UsualCodec<Member>::Is, Given>;
    static_assert(std::is_same_v<typename C::Value, Member>, "the codec is for another type");
    const auto offset = reinterpret_cast<const char*>(&(*defaults_.*member)) -
                        reinterpret_cast<const char*>(defaults_.get());
    return record_.fields.emplace_back(Field::Facts{name, help, section_}, kErased<C>,
                                       static_cast<size_t>(offset));
  }

  /// A heading in the reference, over the fields that follow.
  void section(const char* title) { section_ = title; }
  /// With spaces between them.
  void common(const char* fields) { record_.common = split_words(fields); }
  void shorthand(const char* field) { record_.shorthand = field; }
  /// For what the fields' units do not say.
  void on_retime(void (*more)(T&, double pace)) {
    record_.retime_more = [more](void* block, double pace) { more(*static_cast<T*>(block), pace); };
  }
  void selector(const char* field) { record_.selector = field; }

  Record record() {
    record_.defaults = defaults_;
    return std::move(record_);
  }

 private:
  Record record_;
  std::string section_;
  std::shared_ptr<const T> defaults_ = std::make_shared<T>();
};

/// Starts the table of a struct that derives from Placed.
template <class T>
Fields<T> placed_fields(const char* name, const char* help) {
  Fields<T> f(name, help);
  f.add("name", &Placed::name,
        "A name of your own, for `parent`, `--set` and messages. Renaming it gives it new random "
        "numbers.");
  f.add("parent", &Placed::parent,
        "An object or emitter for it to follow. Its `position` is then measured from that.");
  f.add("joint", &Placed::joint, "A node or joint of the parent's model to follow.");
  f.template add<Keyed<Vector>>("position", &Placed::position, "Where it is.").unit("units");
  f.add("orientation", &Placed::orientation,
        "Turns it counter-clockwise: about Z, or about X, Y and Z in that order. `along_path` "
        "points its top the way that it moves.");
  f.template add<Keyed<Number>>("scale", &Placed::scale,
                                "Makes it larger or smaller, with all that follows it.")
      .min(0);
  return f;
}

}  // namespace pfx
