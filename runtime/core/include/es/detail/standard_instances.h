// The templates behind `std::stoi`, `std::betaf` and their like in libstdc++. Since those are inline, g++
// instantiates all of these for every file that has <string> and <cmath>, even from a precompiled header.
// That is a sixth of the time for a small script. So the runtime holds them, and what is precompiled declares
// them `extern`.
//
// The names are libstdc++'s own, and so only the releases that are known to have them take part.
#pragma once

#include <cmath>
#include <string>

// NOLINTBEGIN(bugprone-macro-parentheses)
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 12 && _GLIBCXX_RELEASE <= 15 && _GLIBCXX_USE_WCHAR_T
#define ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, name)                                                      \
  keyword decltype(std::__detail::name<Real>) std::__detail::name<Real>;
#define ES_DETAIL_SPECIAL_FUNCTIONS(keyword, Real)                                                           \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __assoc_laguerre)                                                \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __assoc_legendre_p)                                              \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __beta)                                                          \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __comp_ellint_1)                                                 \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __comp_ellint_2)                                                 \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __comp_ellint_3)                                                 \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __conf_hyperg)                                                   \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __cyl_bessel_i)                                                  \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __cyl_bessel_j)                                                  \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __cyl_bessel_k)                                                  \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __cyl_neumann_n)                                                 \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __ellint_1)                                                      \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __ellint_2)                                                      \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __ellint_3)                                                      \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __hyperg)                                                        \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __laguerre)                                                      \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __poly_hermite)                                                  \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __poly_legendre_p)                                               \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __riemann_zeta)                                                  \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __sph_bessel)                                                    \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __sph_legendre)                                                  \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __sph_neumann)                                                   \
  ES_DETAIL_SPECIAL_FUNCTION(keyword, Real, __airy)                                                          \
  keyword Real std::__detail::__expint<Real>(Real);

#define ES_DETAIL_TO_INTEGER(keyword, Char, Read, Result)                                                    \
  keyword Result __gnu_cxx::__stoa<Read, Result, Char, int>(Read(*)(const Char *, Char **, int),             \
                                                            const char *, const Char *, std::size_t *, int);
#define ES_DETAIL_TO_REAL(keyword, Char, Real)                                                               \
  keyword Real __gnu_cxx::__stoa<Real, Real, Char>(Real(*)(const Char *, Char **), const char *,             \
                                                   const Char *, std::size_t *);
#define ES_DETAIL_TO_NUMBERS(keyword, Char)                                                                  \
  ES_DETAIL_TO_INTEGER(keyword, Char, long, int)                                                             \
  ES_DETAIL_TO_INTEGER(keyword, Char, long, long)                                                            \
  ES_DETAIL_TO_INTEGER(keyword, Char, unsigned long, unsigned long)                                          \
  ES_DETAIL_TO_INTEGER(keyword, Char, long long, long long)                                                  \
  ES_DETAIL_TO_INTEGER(keyword, Char, unsigned long long, unsigned long long)                                \
  ES_DETAIL_TO_REAL(keyword, Char, float)                                                                    \
  ES_DETAIL_TO_REAL(keyword, Char, double)                                                                   \
  ES_DETAIL_TO_REAL(keyword, Char, long double)

/// `keyword` is `template` or `extern template`.
#define ES_DETAIL_STANDARD_INSTANCES(keyword)                                                                \
  ES_DETAIL_SPECIAL_FUNCTIONS(keyword, float)                                                                \
  ES_DETAIL_SPECIAL_FUNCTIONS(keyword, long double)                                                          \
  ES_DETAIL_TO_NUMBERS(keyword, char)                                                                        \
  ES_DETAIL_TO_NUMBERS(keyword, wchar_t)
#else
#define ES_DETAIL_STANDARD_INSTANCES(keyword)
#endif
// NOLINTEND(bugprone-macro-parentheses)
