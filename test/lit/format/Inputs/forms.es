// Each form of the language, badly spaced. It only has to parse.
#include <cmath>
namespace game{
enum class Mood{Calm,Angry};
enum Glow{0 GLOW_OFF "Off",-1 GLOW_ON "On"}
enum Big {
 0 A "a", // first
 10 BBBBB "" // last
};
struct Tuning{float speed=4;float cadence=0.5f;};
ES_FIELDS(Tuning,speed,cadence)
event Stun{float seconds=1;};
event [[was("Old")]] Pair{int a,b; std::vector<std::vector<int> > rows;};
event EHit{
CEntityPointer penBy,   // who
FLOAT f // how much
};
event ENone {
};
procedure bool Blink(int times){for(int i=0;i<times;i++){autowait(0.5*i);}return times>0;}
trait Burning{
requires   Looks;
properties: float heat "Heat"=0;
inputs: Light(){heat=1;}, Douse(){},
outputs: Lit,Out
handlers:
on(EHit e):{heat+=e.f;}
on(const EDeath&e):{
heat=0;pass;};
}
class export [[was("X")]] Boss:public CEnemy{
// for editors
name   "Boss";thumbnail "";
features "HasName","IsTargetable","CanBePredictable","HasDescription","HasTarget","IsImportant","ImplementsOnPrecache";
traits Looks(m_col=0xE74C3CFF),Burning;
properties:
int row=1,column=2;
[[transient]] int count{3};
es::Ref<Boss>boss;
float table[3]"Table"={1,2,3};
["VERSION >= 107"] 7 RANGE m_fReach "Reach" 'R' COLOR(C_RED|0xFF)=5.0f features(EPROPF_HIDEINPERSPECTIVE),
8 enum Glow m_glow "Glow"=GLOW_OFF,
9 flags Glow m_flags "A very long label that goes on and on and on and on and on and on" 'F'=GLOW_OFF|GLOW_ON|GLOW_SOMETHING,
10 CEntityPointer m_pen
{INDEX m_iCache;}
components:
9 editor model MODEL_A "a.mdl", // one
10 class CLASS_LONGER "b.ecl",

sound S "x"
functions:
void Boss(void){};
void ~Boss(void){
// nothing
};
export int*Get(int a,int*b)const{return a*b;};
#if X
void F(){n * = 4;}
#else
void F();
#endif
procedures:
[[restartable]] Fire(EShot e):CEnemy::Fire{return EReturn();};
Empty():CEnemy::Empty{};
es::Ref<Boss>Find(int a=1,float*b=nullptr):CEnemy::Find{int x=await other->Ask(a*b,&c);if(!await Blink(a*b))return {};await   Blink(3);}
Main(EVoid){
autocall   CBase::Go(EGo(a*b))   EDone   eDone;
waitevent(a*b)ETouch e;
waitevent()game::Stun;
if(a)wait(a*b){
on(EBegin):{call Go(a*b);}  // start
on(ETimer):{stop;};
on(EHit e) /* c */ :{
if(x){jump ::game::Boss::Go();}
resume;
}
#if Y
on(EFoo):{}
#endif
otherwise():{pass;}
}else stop=1;
wait(){};
race{
{a();b();}
while(true)await Slam();
{
c();d();
}
}
sync for(auto&x:xs)await Find(x);
race for(std::string item:{"coal","flint"}){
await Find(item);
}
defer{shielded=false;}  // always
branch{
autowait(1);}
here: autowait(1);
waituntil(a*b<3);
switch(x){case 1:autowait(1);break;default:{stop;}}
FOREACHINDYNAMICCONTAINER(a,b,c){x();y();}
do{autowait(1);}while(x);
}
};
}
%{ #include "x.h" %}
%{int Last(){return 1;}%}
%{
void Comments() {
  first();   // about this,
             // at some length
  second();  // about that
/*old();
older();*/
  third();   // about the last
// oldest();
}
%}
%{ // why
#define SHOW(x)   CPrintF(#x)   // shows
#define TWICE(x) \
      SHOW(x);  \
      SHOW(x)
void f(){TWICE( a+b ,c);OTHER( a+b );auto s=R"(
   raw   )";
// spliced \
   still   comment;
int   y;}
#if 0
don't   touch
#endif
// clang-format off
int  t[]={ 1,  2 };
// clang-format on
DECLARE(x)
%}
uses   "y";
class Commented{procedures:
void /* result */ Main(){
race /* each */ for(int i:all)await Go(i);
wait(){on(EHit) // hurt
:{stop;}}
}};
