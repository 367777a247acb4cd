#include "core/findings/review.h"
#include "core/recording/playback.h"
#include "tests/support/files.h"

#include <QTest>

using namespace rangelens;

/// version1.npz was written by the helper for `[v2.RandomCrop((24, 32)), ToTensors()]` on an image and a palette mask,
/// and must open in every later release. The expected figures are those that torch gave.
class Version1Test : public QObject {
    Q_OBJECT

    Inputs inputs_{std::make_shared<const InputFile>(testData("../../recording/version1.npz"))};

private slots:
    void showsEveryStage() {
        const Review review({}, inputs_, {});
        QStringList titles;
        for (const Stage& stage : review.trace.stages)
            titles << QString::fromStdString(stage.title);
        QCOMPARE(titles.join(' '), "image mask RandomCrop RandomCrop ToTensors ToTensors");
        QCOMPARE(review.trace.outputs, (std::vector{4, 5}));
        QCOMPARE(review.trace.stages[1].value.mode, Mode::P);
        QCOMPARE(review.trace.stages[3].drawn, "top 4, left 16, height 24, width 32");
        QCOMPARE(review.trace.stages[4].value.shape(), (Shape{3, 24, 32}));
        double mean = 0;
        for (const ChannelStatistics& channel : review.statistics[4].channels)
            mean += *channel.mean / 3;
        QVERIFY(std::abs(mean - 0.5191) < 1e-4);
    }

    void namesTheUsersClass() {
        const Review review({}, inputs_, {});
        QCOMPARE(review.findings.size(), 1U);
        QCOMPARE(review.findings[0].id, "labels-scaled");
        QCOMPARE(review.trace.stages[review.findings[0].stage].code, "ToTensors()  # train.py:8");
        QCOMPARE(review.labels[5]->labels.size(), 6U);
        QVERIFY(!review.findings[0].fix);
    }

    void isAContainerOfArraysToAProgram() {
        const Trace trace = Review({"np.load(path)['stage1'].max(0, keepdims=True)"}, inputs_, {}).trace;
        QVERIFY(!trace.isRecorded);
        QCOMPARE(trace.stages.front().value.shape(), (Shape{32, 48}));
    }
};

QTEST_GUILESS_MAIN(Version1Test)
#include "version1_test.moc"
