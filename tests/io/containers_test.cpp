// What the arrays decode to is compared with NumPy, torch and safetensors in tests/reference.

#include "core/array/error.h"
#include "core/io/arrays/pickle.h"
#include "core/io/files.h"
#include "core/io/input_file.h"
#include "core/ops/loaders/default_loader.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

using namespace rangelens;
using namespace std::string_view_literals;

class ContainersTest : public QObject {
    Q_OBJECT

private slots:
    void listsTheArraysInFileOrder() {
        using Entries = std::vector<std::string>;
        QCOMPARE(InputFile(testData("uint8.npy")).entries(), Entries{});
        QCOMPARE(InputFile(testData("torch_strided.pt")).entries(), Entries{});
        QCOMPARE(InputFile(testData("npz_deflated.npz")).entries(), (Entries{"['image']", "['mask']"}));
        QCOMPARE(InputFile(testData("pair.safetensors")).entries(), (Entries{"['mask']", "['image']"}));
        QCOMPARE(InputFile(testData("torch_nested.pt")).entries(),
                 (Entries{"[0]['state']['wide']", "[0]['state']['weight']", "[0][7][0]"}));
    }

    void givesTheFirstArrayOrTheChosenOne() {
        const InputFile file(testData("npz_stored.npz"));
        QCOMPARE(file.value().shape(), (Shape{3, 4, 5}));
        QCOMPARE(file.value("['mask']").shape(), (Shape{4, 5}));
        VERIFY_THROWS_SAYING(FileError, "It holds ['image'], ['mask']", file.value("['label']"));
    }

    void namesTheUsualLoader() {
        const auto codeFor = [](const char* name, std::string_view entry = {}) {
            return defaultLoaderFor(InputFile(testData(name)), entry).code;
        };
        QCOMPARE(codeFor("tiff_mode_rgb.tif"), "Image.open(path)");
        QCOMPARE(codeFor("tiff_multispectral.tif"), "tifffile.imread(path)");
        QCOMPARE(codeFor("npz_stored.npz"), "np.load(path)['image']");
        QCOMPARE(codeFor("torch_nested.pt", "[0][7][0]"), "torch.load(path)[0][7][0]");
    }

    void refusesOtherObjectsByName() {
        VERIFY_THROWS_SAYING(FileError, "holds fractions.Fraction", InputFile(testData("torch_fraction.pt")).value());
        VERIFY_THROWS_SAYING(FileError, "hold themselves", InputFile(testData("torch_cycle.pt")).value());
    }

    void refusesMalformedPickles() {
        for (const std::string_view bytes : {""sv, "."sv, "N"sv, "t."sv, "Na."sv, "NNa."sv, "}(Nu."sv, "h\1."sv,
                                             "NNR."sv, "X\xff\xff\xff\xff."sv, "Nr\xff\xff\xff\xff."sv, "cos"sv})
            VERIFY_THROWS_SAYING(FileError, "damaged", Pickle(bytes, [](const std::string&) {}));
    }

    void noticesChangedValuesInAnArchive() {
        const ScratchFolder folder;
        std::string content = readText(testData("npz_stored.npz"));
        content[content.find("mask.npy") - 40] ^= 1;
        VERIFY_THROWS_SAYING(FileError, "image.npy is damaged", InputFile(folder.write("a.npz", content)).value());
    }
};

QTEST_APPLESS_MAIN(ContainersTest)
#include "containers_test.moc"
