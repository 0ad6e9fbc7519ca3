// SYNTAX TEST "source.es"
   #include <cmath>
// ^^^^^^^^ keyword.control.directive.es
   namespace game {
// ^^^^^^^^^ storage.type.es
//           ^^^^ entity.name.namespace.es
   enum class Mood { Calm };
//            ^^^^ entity.name.type.enum.es
   struct Tuning { int speed; };
//                 ^^^ storage.cpp
   event Stun {};
//       ^^^^ entity.name.type.event.es
   class Boss { procedures: void Main() {} };
//              ^^^^^^^^^^ keyword.other.section.es
   }
   event After {};
//       ^^^^^ entity.name.type.event.es
