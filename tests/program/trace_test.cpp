#include "core/program/run.h"
#include "tests/support/files.h"

#include <QTest>

using namespace rangelens;

namespace {

Trace run(const QString& code, bool withMask = false) {
    return runProgram({code.toStdString()},
                      {std::make_shared<InputFile>(testData("paste_photo.png")),
                       withMask ? std::make_shared<InputFile>(testData("paste_mask.png")) : nullptr});
}

QString titlesOf(const Trace& trace) {
    QStringList titles;
    for (const Stage& stage : trace.stages)
        titles << QString::fromStdString(stage.title);
    return titles.join(", ");
}

QString textAt(const Trace& trace, Span span) {
    return QString::fromStdString(trace.code.substr(span.begin, span.end - span.begin));
}

using Cause = Problem::Cause;

} // namespace

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void keepsOnlyWhatTheResultNeeds() {
        const Trace trace =
            run("x = Image.open(path)\nunused = x.convert('L')\nx = np.array(x) / 255\nx = x / x.max()");
        QCOMPARE(titlesOf(trace), "Image.open, array, / 255, / x.max()");
        QCOMPARE(trace.stages.back().inputs, std::vector{2});
        QCOMPARE(trace.stages.back().site.whole.line, 4);
        QVERIFY(trace.measuresValues);
        QVERIFY(!run("x = ToTensor()(Image.open(path))\nprint(x.max())").measuresValues);
    }

    void onlyATensorOfTensorflowHasNumpy() {
        const QString converted = "tf.image.convert_image_dtype(np.array(Image.open(path)), tf.float32)";
        QVERIFY(!run("(" + converted + " * 2).numpy()").problem);
        QCOMPARE(run(converted + ".numpy().numpy()").problem.value().type, "AttributeError");
    }

    void aTransformsStageIsWhereItIsWritten() {
        const Trace trace =
            run(QChar(0xfeff) + QString("t = Compose([\r\n  Resize(size=8),\r\n])\r\nt(Image.open(path))"));
        const Site& site = trace.stages.back().site;
        QCOMPARE(site.whole.line, 2);
        QCOMPARE(textAt(trace, site.whole), "Resize(size=8)");
        QCOMPARE(site.arguments.at(0).parameter, "size");
        QCOMPARE(textAt(trace, site.arguments.at(0).value), "8");
    }

    void loadersOpenTheMaskByName_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<bool>("isMask");
        const auto add = [](const char* code, bool isMask) { QTest::newRow(code) << QString(code) << isMask; };
        add("x = Image.open(self.gtFiles[i])", true);
        add("label = cv2.imread(p, 0)", true);
        add("p = os.path.join(root, 'SegmentationClass', n)\nx = Image.open(p)", true);
        add("def load(p):\n  img = Image.open(p)\n  return img\nx = load(ann_file)", true);
        add("a, seg = Image.open(p), Image.open(q)", true);
        add("x = Image.open(names[length])", false);
        add("name = self.annotations.iloc[i, 0]\nimg = Image.open(name)", false);
        add("image = Image.open(mask_path.replace('masks', 'images'))", false);
    }

    void loadersOpenTheMaskByName() {
        QFETCH(QString, code);
        QFETCH(bool, isMask);
        const Trace trace = run(code, true);
        QVERIFY(!trace.problem);
        QCOMPARE(trace.stages.back().value.meaning.source, isMask ? Source::Mask : Source::File);
    }

    void problemsNameTheirPlace_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<int>("cause");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("stagesBefore");
        const auto add = [](const QString& code, Cause cause, const char* place, const char* stages) {
            QTest::newRow(qPrintable(code.left(60)))
                << code << static_cast<int>(cause) << QString(place) << QString(stages);
        };
        add("Compose([ToTensor(), Mine(), ToPILImage()])", Cause::Undefined, "Mine", "Image.open, ToTensor");
        add("Resize(cfg.data['size'])", Cause::Undefined, "cfg.data['size']", "Image.open");
        add("x = Image.open(p)\nif self.train:\n  x = x.convert('L')\nx", Cause::Undefined, "self.train", "Image.open");
        add("t = Compose([ToTensor()])\nx = t(img)", Cause::Undefined, "img", "Image.open");
        add("import albumentations as A\nA.Compose([A.Blur()])", Cause::Unsupported, "A.Compose", "Image.open");
        add("x = Image.open(p)\nx.frobnicate()\nToTensor()(x)", Cause::Unsupported, "x.frobnicate", "Image.open");
        add("x = cv2.imread(p)\ny = x[1:]\ncv2.circle(y, (1, 1), 2, 0)\nx", Cause::Unsupported, "cv2.circle",
            "cv2.imread, [1:]");
        add("x = cv2.imread(p)\ny = cv2.circle(x, (1, 1), 2, 0)\nx", Cause::Unsupported, "cv2.circle", "cv2.imread");
        add("x = cv2.imread(p)\ny = np.log1p(x, out=x)\nx", Cause::Unsupported, "np.log1p", "cv2.imread");
        add("x = cv2.imread(p)\n[row.fill(1) for row in x]\nx", Cause::Unsupported, "row.fill", "cv2.imread");
        add("x = cv2.imread(p)\nx.flat[0] = 1\nx", Cause::Unsupported, "x.flat", "cv2.imread");
        add("x = Image.open(p)\npixels = x.load()\npixels[0, 0] = 1\nx", Cause::Unsupported, "x.load()", "Image.open");
        add("x = ToTensor()(Image.open(p))\nx.mul_(2).exp_()\nx", Cause::Unsupported, "x.mul_(2).exp_",
            "Image.open, ToTensor, mul_");
        add("a = b = [8, 8]\nb.clear()\nResize(a)", Cause::Unsupported, "b.clear", "Image.open");
        add("z = map(int, [8, 8])\nlist(z)\nResize(list(z))", Cause::Unsupported, "map(int, [8, 8])", "Image.open");
        add("Resize({1: 8, 2: 8}.values())", Cause::Unsupported, "Resize({1: 8, 2: 8}.values())", "Image.open");
        add("def f():\n  yield 8\nResize(list(f()))", Cause::Unsupported, "def f():\n  yield 8", "Image.open");
        add("torch.set_default_dtype(torch.float64)\nToTensor()", Cause::Unsupported, "torch.set_default_dtype",
            "Image.open");
        add("n = torch.randn(3)\nRandomCrop(8)", Cause::Unsupported, "RandomCrop(8)", "Image.open");
        add("Compose([ToTensor(), ToTensor()])", Cause::Raises, "ToTensor()", "Image.open, ToTensor");
        add("Image.open(p).shape", Cause::Raises, "Image.open(p).shape", "Image.open");
        add("Compose([ToTensor() Resize(8)])", Cause::Syntax, "Resize", "");
        add("Compose([ToTensor(),\nResize(8)", Cause::Syntax, "[", "");
        add("Normalize(mean=0, 1)", Cause::Syntax, "1", "");
        add("x = 'open", Cause::Syntax, "'open", "");
        add("Resize(9 ** 9 ** 9)", Cause::Limit, "9 ** 9 ** 9", "Image.open");
        add("Normalize([0.5] * 10 ** 12, [0.5])", Cause::Limit, "[0.5] * 10 ** 12", "Image.open");
        add(QString(20000, '-') + "1", Cause::Limit, "-", "");
    }

    void anUnknownCallThatOnlySoundsLikeAChangeIsSkipped() {
        for (const std::string call : {"y = np.sort(x)", "y = np.float_(x)", "print(x)", "plt.imshow(x)"})
            QVERIFY2(!runProgram({"x = np.load(path)\n" + call + "\nx"},
                                 {std::make_shared<InputFile>(testData("uint8.npy"))})
                          .problem,
                     call.c_str());
    }

    void problemsNameTheirPlace() {
        QFETCH(QString, code);
        QFETCH(int, cause);
        QFETCH(QString, place);
        QFETCH(QString, stagesBefore);
        const Trace trace = run(code);
        QVERIFY(trace.problem && trace.outputs.empty());
        QVERIFY2(static_cast<int>(trace.problem->cause) == cause, trace.problem->describe().c_str());
        QCOMPARE(textAt(trace, trace.problem->span), place);
        QCOMPARE(titlesOf(trace), stagesBefore);
    }

    void endlessProgramsStop() {
        for (const char* code :
             {"f = lambda x: f(x)\nf(Image.open(path))", "while True:\n  pass",
              "x = Image.open(path)\nwhile True:\n  x = x.copy()", "a = []\na.append(a)\nnp.array(a)",
              "a = []\nwhile True:\n  a = [a]", "a = [1]\nfor i in range(99):\n  a = [a, a]\nnp.array(a)"}) {
            const Trace trace = run(code);
            QVERIFY2(trace.problem && trace.problem->cause == Cause::Limit && trace.problem->span.isWritten(), code);
        }
    }

    void suggestsTheClosestName() {
        for (const auto& [code, misspelt, meant] : {std::tuple{"transforms.Normalise(0, 1)", "Normalise", "Normalize"},
                                                    {"Compose([toTensor()])", "toTensor", "ToTensor"},
                                                    {"np.array(Image.open(path)).astpye('f4')", "astpye", "astype"},
                                                    {"my_size = 3\nResize(my_szie)", "my_szie", "my_size"}}) {
            const Trace trace = run(code);
            QCOMPARE(trace.problem.value().suggestion, meant);
            QCOMPARE(textAt(trace, trace.problem->span), misspelt);
        }
    }

    void listsEveryUndefinedName() {
        const std::vector<std::string> names = {"args.size", "MEAN", "STD"};
        QCOMPARE(run("Compose([Resize(args.size), ToTensor(), Normalize(MEAN, STD)])").problem.value().undefinedNames,
                 names);
    }

    void listsThePipelinesOfAPaste() {
        const std::vector<std::string> names = {"self.tail", "t['train']", "t['val']"};
        QCOMPARE(run("base = Compose([ToTensor()])\nself.tail = Compose([base])\n"
                     "t = {'train': Compose([base]), 'val': Compose([ToTensor()])}")
                     .pipelines,
                 names);
    }

    void showsWhatTheCodeDrew() {
        QCOMPARE(run("x = Image.open(path)\nif random.random() < 0.9:\n  x = x.convert('L')").stages.back().drawn,
                 "random.random() gave 0.8444");
    }
};

QTEST_APPLESS_MAIN(TraceTest)
#include "trace_test.moc"
