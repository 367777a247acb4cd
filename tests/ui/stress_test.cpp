// STRESS_SEED and STRESS_ACTIONS choose another run, or a longer one.

#include "core/analysis/comparison.h"
#include "core/analysis/round_trip.h"
#include "core/analysis/round_trip/difference.h"
#include "core/array/error.h"
#include "core/report/audit_reports.h"
#include "tests/ui/monkey.h"
#include "tests/ui/thread_sanitizer.h"
#include "ui/findings/finding_card.h"

#include <QSettings>

using namespace rangelens;
using namespace rangelens::ui;

namespace {

struct Disagreement : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void expect(bool holds, const QString& what) {
    if (!holds)
        throw Disagreement(what.toStdString());
}

void expectSame(const QString& shown, const std::string& fresh) {
    expect(shown == QString::fromStdString(fresh), "shown: " + shown + "\nfresh: " + QString::fromStdString(fresh));
}

/// Holds what the window shows as current against a run of the code in the editor on the files as they are now.
class Referee {
public:
    /// Counts how often each part was compared.
    Referee(const Driver& app, QMap<QString, int>& tally)
        : app_(app), workspace_(app.window.workspace()), tally_(tally) {
        program_.code = app.editor()->code();
        for (const QLineEdit* field : app.window.findChildren<QLineEdit*>())
            if (field->accessibleName() == "Seed")
                program_.seed = field->text().toULongLong();
    }

    void check() {
        for (const QLabel* label : app_.window.findChildren<QLabel*>())
            expect(!label->isVisible() || label->text() != "Working…", "it says that it is working");
        if (app_.find<ToneLine>("auditSummary")->isVisible())
            checkDataset();
        if (!inputs_.file || !readAgain())
            return;
        checkStages();
        checkFindings();
        if (app_.find<ToneLine>("comparison")->isVisible())
            checkComparison();
        if (app_.find<Notice>("verdict")->isVisible())
            checkRoundTrip();
    }

private:
    bool readAgain() {
        const bool isMarked = app_.find<QLabel>("behindDisk")->isVisible();
        try {
            fresh_ = takeSnapshot(program_, inputs_, workspace_.expectations(), {});
        } catch (const Refusal& refusal) {
            expect(isMarked, QString("it is not marked, though: ") + refusal.what());
            ++tally_["unreadable"];
            return false;
        }
        expect(!isMarked, "a readable file is marked");
        return true;
    }

    void checkStages() {
        const std::vector<InspectedStage>& held = workspace_.snapshot().stages;
        expect(held.size() >= fresh_.stages.size(), "stages are missing");
        for (std::size_t i = 0; i < held.size(); ++i) {
            expect(app_.card(i)->isStale() == (i >= fresh_.stages.size()), "a card's stale mark is wrong");
            if (i >= fresh_.stages.size())
                continue;
            const MeasuredValue& fresh = *fresh_.stages[i].measured;
            expectSame(app_.card(i)->text(), fresh_.stages[i].step.title);
            for (const std::string& badge : {fresh.badges.dtype, fresh.badges.shape, fresh.badges.range})
                expect(app_.card(i)->accessibleDescription().contains(badge.c_str()), "a badge is wrong");
            for (std::size_t c = 0; c < fresh.statistics.channels.size(); ++c)
                expect(held[i].measured->statistics.channels.at(c).histogram.counts ==
                           fresh.statistics.channels[c].histogram.counts,
                       "a histogram differs");
            const std::optional<Array> numbers = alignedWith(held[i].measured->value, fresh.value);
            expect(numbers && differenceOf(*numbers, fresh.value).changed == 0, "a stage's values differ");
        }
        const auto selected = static_cast<std::size_t>(app_.find<StageStrip>()->selected());
        if (selected < fresh_.stages.size())
            expectSame(app_.label("stageTitle"), fresh_.stages[selected].step.title);
        if (selected < held.size() && app_.hasField<PictureView>("Stage"))
            expect(app_.picture()->isStale() == held[selected].isStale, "the picture's stale mark is wrong");
        ++tally_["stages"];
    }

    void checkFindings() {
        const auto* problem = app_.find<Notice>("problem");
        expect(problem->isHidden() != fresh_.problem.has_value(), "the problem is wrong");
        if (fresh_.problem)
            expect(problem->message().startsWith(QString::fromStdString(fresh_.problem->message).left(200)),
                   problem->message());
        const QList<FindingCard*> cards = app_.window.findChildren<FindingCard*>("finding");
        expect(cards.size() == std::ssize(fresh_.findings), "the number of findings is wrong");
        for (qsizetype i = 0; i < cards.size(); ++i)
            expectSame(cards[i]->findChild<QLabel*>("message")->accessibleName(), fresh_.findings[i].message);
        tally_["findings"] += static_cast<int>(cards.size());
    }

    void checkComparison() {
        const QString shown = app_.find<ToneLine>("comparison")->text();
        const int first = app_.field<QComboBox>("Stage A")->currentIndex();
        const int second = app_.field<QComboBox>("Stage B")->currentIndex();
        if (std::max(first, second) >= std::ssize(fresh_.stages))
            return expect(shown.startsWith("Stale"), shown);
        const Value& model = fresh_.stages[second].measured->value;
        const std::optional<Array> numbers = alignedWith(fresh_.stages[first].measured->value, model);
        const Index changed = numbers ? differenceOf(*numbers, model).changed : 0;
        const std::string figures = changed > 0 ? formatCount(changed) + " of " : "All ";
        expect(shown.startsWith(numbers ? figures.c_str() : "The shapes differ") ||
                   (model.array.size() == 0 && shown.startsWith("Neither")),
               shown);
        ++tally_["comparisons"];
    }

    void checkRoundTrip() {
        const RoundTrip trip = rangelens::checkRoundTrip(fresh_.isRecorded() ? Program{} : program_, inputs_);
        const auto* verdict = app_.find<Notice>("verdict");
        if (!trip.verdict) {
            expect(!app_.picture("After")->display() || app_.picture("After")->isStale(), "After is not marked");
            return expect(verdict->title().startsWith("No verdict"), verdict->title());
        }
        expect(verdict->title().startsWith(std::string(nameOf(*trip.verdict)).c_str(), Qt::CaseInsensitive) &&
                   QString::fromStdString(trip.headline).contains(verdict->message().left(200), Qt::CaseInsensitive),
               verdict->message());
        ++tally_["round trips"];
    }

    void checkDataset() {
        const QString shown = app_.find<ToneLine>("auditSummary")->text();
        if (shown.contains("changed since") || shown.contains("Cancelled"))
            return;
        const Dataset dataset = findDataset(pathOf(app_.field("Images")->text()), pathOf(app_.field("Masks")->text()));
        const Audit audit = auditDataset(std::make_shared<const Dataset>(dataset),
                                         {workspace_.programOnShow(), workspace_.expectations()});
        expectSame(shown, summaryOf(audit) + '.');
        if (!audit.normalizeLine().empty())
            expectSame(app_.button("Copy as Normalize")->toolTip(), audit.normalizeLine());
        ++tally_["audits"];
    }

    const Driver& app_;
    const Workspace& workspace_;
    QMap<QString, int>& tally_;
    Program program_ = workspace_.program();
    Inputs inputs_ = unread(workspace_.inputs());
    Snapshot fresh_;
};

} // namespace

class StressTest : public QObject {
    Q_OBJECT

    ScratchFolder settings_;
    QMap<QString, int> tally_;

    /// A change on disk takes a moment to be noticed, while a stale result stays for good.
    QString lastingDisagreement(const Driver& app) {
        const QDeadlineTimer patience(5000);
        // As when the user comes back from the program that changed the files.
        QEvent activation(QEvent::WindowActivate);
        QApplication::sendEvent(app.find<QWidget>("auditSummary")->parent(), &activation);
        while (true) {
            do
                app.settle();
            while (app.window.isBusy());
            try {
                Referee(app, tally_).check();
                return {};
            } catch (const std::runtime_error& error) {
                if (patience.hasExpired())
                    return error.what();
            }
            QTest::qWait(80);
        }
    }

private slots:
    void initTestCase() {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings_.path().c_str());
        applyTheme(false);
    }

    void whatIsShownIsCurrentOrMarked() {
        const int count = qEnvironmentVariable("STRESS_ACTIONS", "250").toInt();
        Monkey monkey(qEnvironmentVariable("STRESS_SEED", "1").toUInt());
        QStringList recent;
        for (int done = 1; done <= count; ++done) {
            recent << monkey.act();
            if (monkey.below(2) == 0)
                QTest::qWait(monkey.below(8));
            if (done < count && monkey.below(6) > 0)
                continue;
            const QString fault = lastingDisagreement(monkey.app());
            QVERIFY2(fault.isEmpty(),
                     qPrintable(QString("After action %1 (%2): %3\n%4")
                                    .arg(done)
                                    .arg(recent.join(", "), fault, monkey.app().editor()->toPlainText())));
            recent.clear();
        }
        qInfo() << "Compared:" << tally_;
        QVERIFY(tally_["stages"] > 0);
    }
};

QTEST_MAIN(StressTest)
#include "stress_test.moc"
