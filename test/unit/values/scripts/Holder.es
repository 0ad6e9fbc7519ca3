960

uses "types";

event EParcel {
  Folder folder,
};

// The scene library has one of this name too.
event EArrived {
  INDEX iCount,
};

class CHolder : CRationalEntity {
name "Holder";
properties:
  [[networked]] 1 Point point = Point(),
  [[networked]] 2 Folder folder = Folder(),
  [[networked]] 3 HolderRef other = HolderRef(),
  [[networked]] 4 Threats threats = Threats(),
  5 Switch lit = false,
  6 Words words = Words(),
procedures:
  Main() {
    std::vector<HolderRef> kept;
    kept.push_back(other);
    waitevent() EParcel parcel;
    folder = parcel.folder;
    folder.owners = kept;
    waitevent() EArrived;
    Destroy();
  }
};
