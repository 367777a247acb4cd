#include "ui/findings/fix_view.h"

#include "core/findings/finding.h"
#include "core/report/diff.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QRegularExpression>

namespace rangelens::ui {
namespace {

QWidget* makeDiffRow(const DiffLine& line) {
    // A label wraps only between words, and a chain of calls has no spaces.
    static const QRegularExpression breakable(R"(([(\[,=]|\w{24}|\)(?=[.(])))");
    const bool isAdded = line.change == DiffLine::Change::Added;
    auto* frame = new QFrame;
    frame->setObjectName(isAdded ? "addedLine" : "removedLine");
    frame->setToolTip(FixView::tr("Line %1").arg(line.number));
    const QString code = QString::fromStdString(line.text).trimmed();
    frame->setAccessibleName(code);
    QLabel* sign = makeLabel(isAdded ? "+" : "−");
    QLabel* text = makeParagraph();
    text->setTextInteractionFlags(Qt::NoTextInteraction);
    text->setText(QString(code).replace(breakable, "\\1\u200b"));
    sign->setFont(codeFont(11));
    text->setFont(codeFont(11));
    QBoxLayout* row = makeRow(frame, {6, 2, 4, 2}, 6);
    row->addWidget(sign, 0, Qt::AlignTop);
    row->addWidget(text, 1);
    return frame;
}

} // namespace

FixView::FixView(const Fix& fix, const std::string& code) {
    QLabel* summary = makeProse(QString::fromStdString(fix.summary), "fix");
    QToolButton* apply =
        makeButton(tr("Apply fix"), tr("Make this change. It has been run, and ends the finding."), {}, "primary");
    QBoxLayout* heading = makeRow(nullptr, {0, 0, 0, 6}, 8);
    heading->addWidget(summary, 1);
    heading->addWidget(apply, 0, Qt::AlignTop);
    QBoxLayout* column = makeColumn(this, {0, 4, 0, 0});
    column->addLayout(heading);
    for (const DiffLine& line : diffLines(code, fix.code))
        column->addWidget(makeDiffRow(line));
    connect(apply, &QToolButton::clicked, this, &FixView::applyClicked);
}

} // namespace rangelens::ui
