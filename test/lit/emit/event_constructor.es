830

event EOrder { INDEX ctItems, CTString strName, CEntityPointer penFrom, };
event EWrapped { EOrder eOrder, };

class CWaiter : CRationalEntity {
procedures:
  Take(EOrder eOrder) { return EWrapped(eOrder); }
  Main() {
    autocall Take(EOrder(2, "tea", this)) EWrapped eWrapped;
    CPrintF("%d %s for %u, and %d by default\n", eWrapped.eOrder.ctItems, eWrapped.eOrder.strName,
            eWrapped.eOrder.penFrom->en_ulID, EOrder().ctItems);
    return;
  }
};

// RUN: %native --ticks=1 | %exactly
// CHECK: [0] 2 tea for 1, and 0 by default
