set print frame-arguments none
tbreak game::Boss::HandleEvent if event.ee_slEvent < 0 && en_ulID == 2 && gone.pointer_.ep_pen
run
print event
# CHECK: $1 = game::Order = {times = 2, word = "now", from = game::Director #1}
print file
# CHECK: $2 = "boss.mdl"
print nobody
# CHECK: $3 = null
print gone
# CHECK: $4 = game::Boss #3 (destroyed)

# It stops when the procedure starts, and not when it goes on after a wait.
break Boss::Slam if es_self->slams == 1
continue
print slams
# CHECK: $5 = 1
backtrace 2
# CHECK: game::Boss::Slam [game::Boss #2] () at {{.*}}Fight.es:16
# CHECK-NEXT: game::Boss::Fight [game::Boss #2, waiting] () at {{.*}}Fight.es:21
# CHECK-NEXT: game::Director::Main [game::Director #1, waiting] () at {{.*}}Fight.es:37
# CHECK-NEXT: game::Director::Main [game::Director #1, waiting] () at {{.*}}Fight.es:35
es-strands main::director
# CHECK: game::Director #1, in tick 22
# CHECK-NEXT: game::Director::Main at {{.*}}Fight.es:35:
# CHECK-NEXT: boss = game::Boss #2
# CHECK-NEXT: arm
# CHECK-NEXT: game::Rest at {{.*}}Fight.es:5: autowait
# CHECK: timer: tick 1200
# CHECK-NEXT: arm
generate-core-file core
# An error ends the file, so this comes last.
es-strands slams
# CHECK: slams is no entity

# The core dump
# CHECK: game::Boss #2, in tick 22
# CHECK: awaited by game::Director #1
# CHECK-NEXT: game::Boss::Slam at {{.*}}Fight.es:16: running
# CHECK-NEXT: game::Boss::Fight at {{.*}}Fight.es:21: await Slam
# CHECK-NEXT: rounds = 3
# CHECK-NEXT: round = 1
