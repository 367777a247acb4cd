#include "ui/top_bar.h"

#include "ui/model/sources.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QSettings>
#include <QTabBar>

namespace rangelens {
namespace {

constexpr const char* darkThemeKey = "darkTheme";

} // namespace

TopBar::TopBar(QWidget* fileDetail) : fileName_(new ElidedLabel("muted", Qt::ElideMiddle)), tabs_(new QTabBar) {
    setObjectName("topBar");
    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/rangelens.png").pixmap(QSize(26, 26), devicePixelRatio()));
    QToolButton* open = makeButton(tr("Open…"), tr("Open an image or an array"), QKeySequence::Open);
    QToolButton* openMask =
        makeButton(tr("Open mask…"), tr("Open the mask that belongs to this image"), {"Ctrl+Shift+O"});
    QToolButton* paste = makeButton(tr("Paste"), tr("Open the image on the clipboard"), QKeySequence::Paste);
    fileName_->setObjectName("fileName");
    fileName_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* divider = new QFrame;
    divider->setObjectName("divider");
    divider->setFixedSize(1, 20);
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);

    QBoxLayout* row = makeRow(this, {14, 0, 10, 0}, 2);
    row->addWidget(logo);
    row->addSpacing(6);
    row->addWidget(makeLabel("RangeLens", "brand"));
    row->addSpacing(22);
    row->addWidget(tabs_, 0, Qt::AlignBottom);
    row->addSpacing(16);
    row->addWidget(fileName_, 1);
    row->addWidget(fileDetail);
    row->addSpacing(14);
    row->addWidget(divider);
    row->addSpacing(6);
    row->addWidget(open);
    row->addWidget(openMask);
    row->addWidget(paste);
    row->addWidget(makeSampleButton());
    row->addSpacing(10);
    row->addWidget(makeThemeButton());

    connect(open, &QToolButton::clicked, this, &TopBar::openClicked);
    connect(openMask, &QToolButton::clicked, this, &TopBar::openMaskClicked);
    connect(paste, &QToolButton::clicked, this, &TopBar::pasteClicked);
}

void TopBar::showFileName(const QString& name, const QString& path) {
    fileName_->setLine(name);
    fileName_->setToolTip(plainToolTip(path));
}

QToolButton* TopBar::makeSampleButton() {
    QToolButton* button = makeButton(tr("Samples ▾"), tr("Open a built-in image"));
    button->setMenu(new QMenu(button));
    for (const Sample& sample : builtInSamples())
        button->menu()->addAction(sample.title, this, [this, &sample] { emit sampleChosen(sample); });
    return button;
}

QToolButton* TopBar::makeThemeButton() {
    QToolButton* button = makeButton(tr("◐ Theme"), tr("Switch between light and dark"));
    connect(button, &QToolButton::clicked, this, [] {
        applyTheme(!currentTheme().isDark);
        QSettings().setValue(darkThemeKey, currentTheme().isDark);
    });
    return button;
}

void restoreTheme() {
    applyTheme(QSettings().value(darkThemeKey, currentTheme().isDark).toBool());
}

} // namespace rangelens
