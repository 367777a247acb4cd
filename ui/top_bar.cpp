#include "ui/top_bar.h"

#include "ui/shell/opener.h"
#include "ui/widgets/commands.h"
#include "ui/widgets/controls.h"

#include <QMenuBar>
#include <QTabBar>

namespace rangelens::ui {
namespace {

void addBarDivider(QBoxLayout* row) {
    auto* divider = new QFrame;
    divider->setObjectName("divider");
    divider->setFixedSize(1, 20);
    row->addSpacing(6);
    row->addWidget(divider);
    row->addSpacing(4);
}

} // namespace

TopBar::TopBar(QWidget* window, Opener* opener, QWidget* file, QWidget* fileDetail) : tabs_(new QTabBar) {
    setObjectName("topBar");
    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/rangelens.png").pixmap(QSize(26, 26), devicePixelRatio()));
    auto* menus = new QMenuBar;
    menus->setNativeMenuBar(false);
    menus->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    addMenus(menus, window);
    QToolButton* samples = makeButton(tr("Samples ▾"), tr("Open a built-in image"));
    samples->setMenu(new QMenu(samples));
    opener->listSamples(samples->menu());
    tabs_->setObjectName("pageTabs");
    tabs_->setAccessibleName(tr("Pages"));
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);

    QBoxLayout* row = makeRow(this, {14, 0, 8, 0}, 2);
    row->addWidget(logo);
    row->addSpacing(4);
    row->addWidget(menus, 0, Qt::AlignVCenter);
    addBarDivider(row);
    row->addWidget(tabs_, 0, Qt::AlignBottom);
    row->addSpacing(8);
    row->addWidget(file, 1);
    row->addWidget(fileDetail);
    addBarDivider(row);
    row->addWidget(samples);
}

} // namespace rangelens::ui
