#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace rangelens {

/// What each value of a step's result depends on.
enum class Motion : std::uint8_t {
    /// It yields no image of its own: a container of steps, a shape, a constant.
    None,
    Loads,
    /// The one value that it replaces. The axes may be reordered.
    Pointwise,
    /// The channels of the pixel that it replaces.
    MixesChannels,
    /// Values move, vanish or repeat, but keep their numbers.
    Rearranges,
    /// Values are sampled or blended from their neighbours.
    Resamples,
    /// All values, as a maximum does.
    Measures,
};

/// What a step does to the numbers. The gain and offset that result are in the value's `Meaning`.
enum class Change : std::uint8_t {
    /// Nothing, or nothing that a rule asks about.
    Other,
    /// The same numbers in another dtype or library.
    Cast,
    /// People count on it to give 0..1, as with `ToTensor`.
    ScaleToUnit,
    /// It takes floats to be in 0..1, as `ToPILImage` does.
    ScaleFromUnit,
    /// From the full range of one dtype to that of another.
    ScaleToDtype,
    Standardise,
    /// It maps the picture's own extremes to a fixed range.
    Stretch,
    AdjustColours,
    Add,
    Subtract,
    Multiply,
    Divide,
    RoundDown,
    Clip,
    Threshold,
    /// Values get the new numbers that the user chose, by an assignment or a look-up.
    Remap,
    /// The values before and after it fit no pattern.
    Unknown,
};

/// What a step does to the pixels, axes or channels.
enum class Move : std::uint8_t {
    Other,
    /// It keeps some of the values or channels, or looks them up in a table.
    Select,
    Reshape,
    MoveAxes,
    /// To another colour space or number of channels.
    ConvertColours,
    /// By right angles, or in a mirror.
    Turn,
    /// By an angle that the user gave.
    Rotate,
    Resize,
    Blur,
    Erase,
};

enum class ColourOrder : std::uint8_t { Neither, Rgb, Bgr };

/// What a step takes for granted about its input.
struct Assumptions {
    /// The order of the axes of an ndarray, and of a tensor. Empty for any.
    std::string_view arrayAxes = {};
    std::string_view tensorAxes = {};
    /// Zero for any number.
    int channels = 0;
    ColourOrder order = ColourOrder::Neither;
    bool widthComesFirst = false;
};

/// How a loader's result can differ from the file.
struct Loading {
    /// It is not the format's usual loader.
    bool hasOwnDecoder = false;
    bool mayDropBits = false;
    bool expandsPalette = false;
    bool readsAllPages = false;
    bool ignoresOrientationOnPurpose = false;
    /// Python handed the value in, and did not say who read it.
    bool isHandedIn = false;
};

/// What a step did. A known operation declares it; for any other it is measured from the values before and after.
struct Effect {
    Motion motion = Motion::None;
    Change change = Change::Other;
    Move move = Move::Other;
    /// What does not fit the dtype is cut off, and does not wrap around.
    bool saturates = false;
    Assumptions assumes = {};
    Loading loading = {};

    /// The first plain number among the arguments of a threshold or a division.
    std::optional<double> operand = {};
    /// It overwrites some values, and leaves the rest as they were.
    bool keepsOtherValues = false;
    /// It divides by a figure from the picture, which nothing keeps away from zero.
    bool divisorCanBeZero = false;
    /// It takes the input's bytes for values of another type.
    bool readsRawBytes = false;

    /// It resamples without blending.
    bool copiesNearest = false;
    /// Ends the sentence "it blends, since", where the code seems to ask for something else.
    std::string_view whyItBlends = {};
    /// Beyond the edge it mirrors or repeats the picture, and uses no constant.
    bool extendsEdge = false;
    /// The constant that another draw could bring into the picture.
    std::optional<double> possibleFill = {};

    /// Another draw could give another result.
    bool isRandom = false;
    /// It returned its input untouched, because it does not handle that kind of input.
    bool isSkipped = false;

    /// It was measured across a call, which may hold several steps.
    bool isCompound = false;
    /// Its map back to the source's pixels may be off by a few of them.
    bool isPlacedRoughly = false;
    /// Its numbers are on a scale of their own, with no affine map from the earlier ones.
    bool startsAfresh = false;

    bool is(std::initializer_list<Change> changes) const { return std::ranges::contains(changes, change); }
    bool movesPixels() const { return motion == Motion::Rearranges || motion == Motion::Resamples; }
};

} // namespace rangelens
