#include "tests/findings/support.h"

#include <random>

using namespace rangelens;

namespace {

/// Builds programs that are right by construction: each offers only steps that suit what the one before gives.
class ProgramMaker {
public:
    explicit ProgramMaker(unsigned seed) : random_(seed) {}

    std::string forImage() {
        const std::string api = oneOf({"T.", "v2."});
        const auto geometry = {"@Resize(24)",
                               "@Resize((20, 20), InterpolationMode.BICUBIC)",
                               "@CenterCrop(16)",
                               "@Pad(2)",
                               "@RandomHorizontalFlip()",
                               "@RandomCrop(12, padding=2)",
                               "@RandomResizedCrop(18)",
                               "@RandomRotation(20)"};
        std::string steps = someOf(geometry) + someOf({"@ColorJitter(0.3, 0.3, 0.3, 0.1)", "@Grayscale(3)"});
        steps +=
            oneOf({"@ToTensor()", "@PILToTensor(), @ConvertImageDtype(torch.float32)",
                   "v2.ToImage(), v2.ToDtype(torch.float32, scale=True)", "@PILToTensor(), lambda t: t.float() / 255",
                   "np.array, @ToTensor()", "lambda im: np.asarray(im, 'f4') / 255, @ToTensor()",
                   "lambda im: torch.from_numpy(np.array(im)).permute(2, 0, 1).div(255)",
                   "lambda im: np.array(im, 'f4'), @ToTensor(), lambda t: t / 255"});
        steps += ", " + someOf({"@RandomVerticalFlip()", "@Resize(14)", "@ColorJitter(0.2)"});
        steps += oneOf({"", "@Normalize([0.485, 0.456, 0.406], [0.229, 0.224, 0.225])",
                        "@Normalize([0.5], [0.5]), @CenterCrop(8)", "lambda t: t * 2 - 1",
                        "lambda t: t.clamp(0, 1), @ToPILImage()", "lambda t: (t * 255).round().clamp(0, 255).byte()",
                        "lambda t: t.half()[None]",
                        "@Normalize([0.5], [0.25]), @Normalize([-2], [4]), lambda t: t.clamp(0, 1), @ToPILImage()",
                        "lambda t: t * 255, @Normalize([123.7, 116.3, 103.5], [58.4, 57.1, 57.4])"});
        return QString::fromStdString("@Compose([" + steps + "])").replace('@', api.c_str()).toStdString();
    }

    std::string forMask() {
        const std::string geometry =
            someOf({"Resize(20, InterpolationMode.NEAREST)", "lambda m: m.resize((50, 34), Image.NEAREST)",
                    "CenterCrop(10)", "RandomHorizontalFlip()", "Pad(3, fill=255)", "RandomRotation(25, fill=255)",
                    "RandomResizedCrop(16, interpolation=InterpolationMode.NEAREST)"});
        return "Compose([" + geometry +
               oneOf({"PILToTensor()", "np.array, torch.from_numpy", "ToTensor(), lambda t: (t * 255).long()",
                      "tv_tensors.Mask", "lambda m: torch.tensor(np.array(m), dtype=torch.float32)"}) +
               ", " + someOf({"lambda t: t.long()", "lambda t: t.squeeze(0)", "lambda t: torch.where(t == 7, 3, t)"}) +
               "])";
    }

    std::string forPair() {
        return "v2.Compose([" +
               someOf({"v2.Resize(26)", "v2.RandomCrop(14)", "v2.RandomHorizontalFlip()", "v2.RandomResizedCrop(16)",
                       "v2.ColorJitter(0.3)", "v2.RandomRotation(15, fill={tv_tensors.Mask: 255, 'others': 0})"}) +
               "v2.ToImage(), v2.ToDtype(torch.float32, scale=True), v2.Normalize([0.5], [0.5])])"
               "(Image.open(path), tv_tensors.Mask(Image.open(mask_path)))";
    }

private:
    std::string oneOf(std::initializer_list<const char*> choices) {
        return std::data(choices)[random_() % choices.size()];
    }

    /// In order, each followed by a comma.
    std::string someOf(std::initializer_list<const char*> choices) {
        std::string steps;
        for (const char* choice : choices)
            steps += random_() % 3 == 0 ? std::string(choice) + ", " : "";
        return steps;
    }

    std::mt19937 random_;
};

} // namespace

class CorrectCodeTest : public QObject {
    Q_OBJECT

private slots:
    void raisesNoAlarm() {
        const Expectations loss{21, 255};
        for (unsigned seed = 0; seed < 400; ++seed) {
            ProgramMaker maker(seed);
            for (const auto& [subject, code] :
                 {std::pair{Subject{seed % 4 == 0 ? "dark_photo.png" : "paste_photo.png"}, maker.forImage()},
                  {Subject{"paste_mask.png", Role::Mask, nullptr, loss}, maker.forMask()},
                  {Subject{"paste_photo.png", Role::Image, "paste_mask.png", loss}, maker.forPair()}}) {
                const QString alarms = idsOf(subject.review(code, seed, 2));
                QVERIFY2(alarms.isEmpty(), qPrintable(QString("seed %1, %2: %3").arg(seed).arg(alarms, code.c_str())));
            }
        }
    }
};

QTEST_APPLESS_MAIN(CorrectCodeTest)
#include "correct_code_test.moc"
