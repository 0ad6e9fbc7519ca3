// SYNTAX TEST "source.es"
%{
   static int i; namespace left_open {
// ^^^^^^ meta.embedded.block.cpp storage.cpp
%}
%{ int j; %}
// ^^^ meta.embedded.block.cpp storage.cpp
   uses "Base/Door";
// ^^^^ keyword.control.import.es
// ^^^^ - meta.embedded.block.cpp
//      ^^^^^^^^^^^ string.quoted.double.es
   enum Hinge { 0 HINGE_LEFT "Left", };
//      ^^^^^ entity.name.type.enum.es
//                ^^^^^^^^^^ variable.other.enummember.es
   event EKnock { INDEX ctTimes, };
//       ^^^^^^ entity.name.type.event.es
//                      ^^^^^^^ variable.other.property.es
   class CGate : CDoor {
//       ^^^^^ entity.name.type.class.es
//               ^^^^^ entity.other.inherited-class.es
   features "HasName";
// ^^^^^^^^ keyword.other.es
   properties:
// ^^^^^^^^^^ keyword.other.section.es
   [[networked]] 1 enum Hinge m_hinge "Hinge" 'H' = HINGE_LEFT,
//   ^^^^^^^^^ entity.other.attribute-name.es
//                      ^^^^^ entity.name.type.es
//                            ^^^^^^^ variable.other.property.es
   { int m_iPlain; }
//   ^^^ storage.cpp
components:
   1 sound SOUND_CREAK "Sounds\\Creak.wav",
//   ^^^^^ storage.type.es
//         ^^^^^^^^^^^ variable.other.constant.es
//                            ^^ constant.character.escape.es
functions:
   void Halt(int stop) { wait(1); return stop; }
//      ^^^^ entity.name.function.es
//                       ^^^^ - keyword.control.wait.es
procedures:
   Swing(EKnock e) : CDoor::Open {
// ^^^^^ entity.name.function.procedure.es
//       ^^^^^^ entity.name.type.event.es
//                          ^^^^ entity.name.function.procedure.es
     for (int i = 0; i < 3; i++) { autowait(0.5f); }
//   ^^^ keyword.control.es
//        ^^^ storage.cpp
//                                 ^^^^^^^^ keyword.control.wait.es
//                                          ^^^^ constant.numeric.es
     wait() { on (EBegin) : { call CDoor::Open(e); } otherwise () : { stop; } }
//            ^^ keyword.control.wait.es
//                ^^^^^^ entity.name.type.event.es
//                            ^^^^ keyword.control.wait.es
//                                        ^^^^ entity.name.function.procedure.es
//                                                                    ^^^^ keyword.control.wait.es
     i = stop; pen->wait(); CPrintF("jump Away()"); // resume;
//       ^^^^ - keyword.control.wait.es
//                  ^^^^ - keyword.control.wait.es
//                                   ^^^^ - keyword.control.wait.es
//                                                     ^^^^^^ comment.line.double-slash.es
   }
   Main() { return; }
// ^^^^ entity.name.function.procedure.es
};
   uses "After";
// ^^^^ keyword.control.import.es
