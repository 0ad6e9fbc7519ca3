// A trait still gets events once a copy has taken the strands of its entity away.
// RUN: %native | %exactly
// CHECK: [1] the trait is touched

trait Alert {
handlers:
  on (ETouch) : { CPrintF("the trait is touched\n"); resume; }
};

class Sentry {
traits Alert;
procedures:
  void Main(bool races) {
    if (races) race { autowait(5); autowait(6); }
    autowait(1);
  }
};

class Post {
procedures:
  void Main() {
    es::Ref<Sentry> sentry = Spawn<Sentry>(true);
    sentry->Copy(*Spawn<Sentry>(false), 0);
    sentry->SendEvent(ETouch());
  }
};
