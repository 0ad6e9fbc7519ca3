// A generated file starts by including this or start_modern.h, which are both empty. Where a build has
// precompiled warm_classic.h or warm_modern.h, g++ takes that in their place.
//
// g++ leaves a precompiled header and all that it holds out of a file's dependencies. So the file includes
// this a second time, and then gets a text beside the precompiled header, which changes whenever that does.
