#include "ui/round_trip/round_trip_page.h"

#include "core/analysis/round_trip.h"
#include "ui/model/latest_job.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/notice.h"
#include "ui/widgets/picture_pane.h"
#include "ui/widgets/picture_view.h"
#include "ui/widgets/plot.h"

namespace rangelens::ui {
namespace {

std::pair<Tone, QString> headingOf(Verdict verdict) {
    switch (verdict) {
    case Verdict::Lossless: return {Tone::Good, RoundTripPage::tr("Lossless")};
    case Verdict::Reinterpreted: return {Tone::Warning, RoundTripPage::tr("Reinterpreted")};
    case Verdict::Lossy: return {Tone::Error, RoundTripPage::tr("Lossy")};
    case Verdict::Raises: break;
    }
    return {Tone::Error, RoundTripPage::tr("Raises an exception")};
}

/// The headline opens with the verdict, which the notice's title already gives.
QString withoutVerdict(const RoundTrip& trip) {
    QString text = QString::fromStdString(trip.headline);
    const QString opening = QString::fromStdString(std::string(nameOf(*trip.verdict)) + ": ");
    if (text.startsWith(opening, Qt::CaseInsensitive))
        text.remove(0, opening.size());
    return text.left(1).toUpper() + text.mid(1);
}

QFrame* makeTitledCard(const QString& title, QWidget* body) {
    auto* card = new QFrame;
    card->setObjectName("card");
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    QBoxLayout* column = makeColumn(card, {12, 11, 10, 8}, 6);
    column->addWidget(makeLabel(title, "section"));
    column->addWidget(body, 1);
    return card;
}

} // namespace

struct RoundTripPage::Outcome {
    RoundTrip trip;
    std::shared_ptr<const MeasuredValue> before, after, difference;
};

RoundTripPage::RoundTripPage(Workspace* workspace)
    : workspace_(workspace),
      job_(new LatestJob(this)),
      verdict_(new Notice("verdict")),
      panes_{new PicturePane(tr("Before")), new PicturePane(tr("After")), new PicturePane(tr("Difference"))},
      explanation_(makeParagraph()),
      plotCaption_(makeParagraph("caption")),
      transfer_(new Plot) {
    QBoxLayout* column = makeColumn(this, {12, 12, 12, 12}, 10);
    column->addWidget(verdict_);
    column->addLayout(makePictures(), 6);
    column->addLayout(makeDetails(), 5);
    verdict_->announce(Tone::Neutral, tr("No verdict"), tr("No file is open."));

    connect(workspace_, &Workspace::opened, this, [this] {
        forgetFile();
        showOutcome({});
        panes_[0]->view()->fit();
    });
    connect(workspace_, &Workspace::replaced, this, &RoundTripPage::forgetFile);
    connect(workspace_, &Workspace::inspected, this, [this] {
        isOutdated_ = true;
        refresh();
    });
    connect(job_, &LatestJob::failed, this, [this](const QString& message) {
        verdict_->announce(Tone::Warning, tr("No verdict"), message);
        if (!hasVerdict_)
            showOutcome({});
        setStale(hasVerdict_);
    });
}

QLayout* RoundTripPage::makePictures() {
    QBoxLayout* row = makeRow(nullptr, {}, 10);
    for (PicturePane* pane : panes_)
        row->addWidget(pane, 1);
    PicturePane::link(panes_);
    return row;
}

QLayout* RoundTripPage::makeDetails() {
    auto* text = new QScrollArea;
    makeColumn(makeScrolled(text), {0, 2, 4, 0})->addWidget(explanation_);
    explanation_->setObjectName("explanation");
    explanation_->setAlignment(Qt::AlignTop);
    plotCaption_->setAlignment(Qt::AlignTop);
    auto* chart = new QWidget;
    QBoxLayout* column = makeColumn(chart, {}, 4);
    column->addWidget(plotCaption_);
    column->addWidget(transfer_, 1);

    QBoxLayout* row = makeRow(nullptr, {}, 10);
    row->addWidget(makeTitledCard(tr("WHAT HAPPENED"), text), 1);
    row->addWidget(makeTitledCard(tr("VALUE IN AGAINST VALUE OUT"), chart), 1);
    return row;
}

void RoundTripPage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    // A verdict on earlier code must not pass for the answer while the new one is on its way.
    if (isOutdated_)
        withdrawVerdict();
    refresh();
}

void RoundTripPage::refresh() {
    if (!isVisible() || !std::exchange(isOutdated_, false))
        return;
    job_->submit(
        [program = workspace_->programOnShow(), inputs = workspace_->inputs(),
         known = workspace_->snapshot().measuredValues()](const std::stop_token& stop) {
            const auto measure = [&](const std::optional<Value>& value, const auto& shownAs) {
                return value && !stop.stop_requested()
                           ? std::make_shared<const MeasuredValue>(*value, statisticsOf(*value, known), shownAs)
                           : nullptr;
            };
            const RoundTrip trip = checkRoundTrip(program, inputs, stop);
            const LabelTables tables = labelTablesOf(trip.trace, hasLossyMask(inputs));
            const int last = trip.trace.result().value_or(static_cast<int>(tables.size()) - 1);
            if (last < 0)
                return Outcome{trip, measure(trip.before, Mapping::Nominal), nullptr, nullptr};
            return Outcome{trip, measure(trip.before, tables[trip.trace.lineage(last).front()]),
                           measure(trip.after, tables[last]), measure(trip.difference, Mapping::Magnitude)};
        },
        [this](const Outcome& outcome) { receive(outcome); });
}

void RoundTripPage::receive(const Outcome& outcome) {
    const RoundTrip& trip = outcome.trip;
    if (trip.verdict || !hasVerdict_)
        showOutcome(outcome);
    else
        setStale(true);
    if (trip.verdict) {
        hasVerdict_ = true;
        const auto [tone, title] = headingOf(*trip.verdict);
        verdict_->announce(tone, title, withoutVerdict(trip));
    } else if (trip.trace.problem) {
        verdict_->announce(Tone::Warning, tr("No verdict until the code runs"),
                           QString::fromStdString(trip.trace.problem->describe()));
    }
    if (isVisible())
        emit stepShown(trip.culprit ? trip.trace.stages[*trip.culprit].site.whole : Span{});
}

void RoundTripPage::showOutcome(const Outcome& outcome) {
    const RoundTrip& trip = outcome.trip;
    const QString nothing = trip.verdict ? tr("Nothing came back.") : QString();
    panes_[0]->showValue(outcome.before.get(), {});
    panes_[1]->showValue(outcome.after.get(), nothing);
    panes_[2]->showValue(outcome.difference.get(),
                         outcome.after ? tr("The shapes differ, so values cannot be compared.") : nothing);
    setStale(false);

    QStringList paragraphs;
    for (const std::string& paragraph : trip.explanation)
        paragraphs << QString::fromStdString(paragraph);
    explanation_->setText(paragraphs.join("\n\n"));

    std::vector<std::string> names;
    if (outcome.before)
        for (const ChannelStatistics& channel : outcome.before->statistics.channels)
            names.push_back(channel.name);
    transfer_->setVisible(transfer_->showTransfer(trip.transfer, names));
    if (transfer_->isHidden())
        plotCaption_->setText(trip.verdict ? tr("There are no pairs of values to plot.") : QString());
    else
        plotCaption_->setText((trip.everyValue ? tr("Every possible value.") : tr("A sample of this image's values.")) +
                              tr(" Unchanged ones lie on the dashed line."));
}

void RoundTripPage::forgetFile() {
    job_->cancel();
    hasVerdict_ = false;
    withdrawVerdict();
}

void RoundTripPage::withdrawVerdict() {
    verdict_->announce(Tone::Neutral, tr("Checking…"), tr("Comparing the image with what comes back."));
}

void RoundTripPage::setStale(bool stale) {
    panes_[1]->view()->setStale(stale);
    panes_[2]->view()->setStale(stale);
    explanation_->setEnabled(!stale);
}

} // namespace rangelens::ui
