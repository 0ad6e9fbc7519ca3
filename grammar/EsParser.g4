// The syntax of .es files.
//
// There is no ANTLR lexer. ecc/lex splits the bytes into C++ tokens, and ecc/parse/shaper.h decides
// which words are keywords where they stand and merges each run of opaque C++ into one token.
// Every decision is LL(1) but for the dangling `else` and the trailing comma of a list.
parser grammar EsParser;

options { superClass = ParserBase; }
@parser::postinclude { #include "parse/parser_base.h" }

tokens {
  IDENTIFIER, NUMBER, STRING, CHARACTER,
  LBRACE, RBRACE, COMMA, SEMICOLON, COLON, SCOPE, ASSIGN, MINUS,

  CPP_BLOCK,    // %{ ... %}
  PARENS,       // ( ... ) with everything inside
  BRACKETS,     // [ ... ]
  BRACES,       // { ... } whose inside is not parsed
  ATTRIBUTE,    // [[ ... ]]
  CODE,         // a run of C++ that ends where the grammar expects something
  SIMPLE,       // an expression statement or a declaration, with its semicolon
  MACRO_HEAD,   // NAME(...) in front of a statement, as in FOREACH(...) { }
  CASE_LABEL,   // case ...: or default:
  LABEL,        // name:
  DIRECTIVE,    // a preprocessor line
  PP_IF, PP_ELSE, PP_ENDIF,   // the lines of a conditional whose branches hold whole statements
  OTHER,        // anything else; no rule accepts it

  USES, ENUM, EVENT, CLASS, EXPORT, PUBLIC, NAME, THUMBNAIL, FEATURES,
  PROPERTIES, COMPONENTS, FUNCTIONS, PROCEDURES, FLAGS, COLOR, EDITOR,
  TRAIT, TRAITS, REQUIRES, INPUTS, OUTPUTS, HANDLERS,

  IF, ELSE_IF, ELSE, WHILE, DO, FOR, SWITCH, TRY, CATCH, BREAK, CONTINUE, GOTO,
  RETURN, JUMP, CALL, STOP, RESUME, PASS, WAIT, AUTOWAIT, WAITEVENT, AUTOCALL, ON, OTHERWISE
}

file : (NUMBER declaration*)? EOF ;

declaration : CPP_BLOCK | use | enumeration | event | entityClass | SEMICOLON ;

use : USES STRING SEMICOLON ;

enumeration : ENUM IDENTIFIER LBRACE enumerator (COMMA enumerator?)* RBRACE ;
enumerator : MINUS? NUMBER IDENTIFIER STRING ;

event : EVENT ATTRIBUTE* IDENTIFIER LBRACE (CODE (COMMA CODE?)*)? RBRACE ;

// A trait has the body of a class here, so that a part that only one of them may have gets a message of its own.
entityClass
  : (CLASS EXPORT? ATTRIBUTE* IDENTIFIER COLON PUBLIC? IDENTIFIER | TRAIT ATTRIBUTE* IDENTIFIER)
    LBRACE classSetting* wiring*
    (propertySection wiring*)? (componentSection wiring*)? (functionSection wiring*)? (procedureSection wiring*)?
    RBRACE
  ;

classSetting
  : ( NAME STRING | THUMBNAIL STRING | FEATURES STRING (COMMA STRING)*
    | (TRAITS | REQUIRES) traitUse (COMMA traitUse)*
    ) SEMICOLON
  ;
traitUse : IDENTIFIER PARENS? ;

// These sections may stand anywhere among the others.
wiring
  : INPUTS COLON (input | COMMA | SEMICOLON)*
  | OUTPUTS COLON (IDENTIFIER (COMMA IDENTIFIER?)* SEMICOLON?)?
  | HANDLERS COLON (handler | DIRECTIVE | SEMICOLON)*
  ;
input : IDENTIFIER PARENS BRACES ;

// The braces after the list hold plain C++ members.
propertySection : PROPERTIES COLON (property (COMMA property?)*)? BRACES? ;

property
  : (BRACKETS | ATTRIBUTE)* NUMBER (ENUM | FLAGS)? IDENTIFIER IDENTIFIER
    (STRING CHARACTER? (COLOR PARENS)?)? (ASSIGN CODE)? (FEATURES PARENS)?
  ;

componentSection : COMPONENTS COLON (component (COMMA component?)*)? ;
component : NUMBER EDITOR? IDENTIFIER IDENTIFIER STRING ;

functionSection : FUNCTIONS COLON (function | DIRECTIVE | SEMICOLON)* ;
function : CODE (BRACES | SEMICOLON) ;

// A body arrives as BRACES when only the declarations of a file are wanted.
procedureSection : PROCEDURES COLON (procedure | DIRECTIVE | SEMICOLON)* ;
procedure : ATTRIBUTE* IDENTIFIER PARENS (COLON target)? (block | BRACES) ;
target : IDENTIFIER (SCOPE IDENTIFIER)? ;

block : LBRACE statements RBRACE ;
statements : (marker | statement)* ;
substatement : marker* statement ;
marker : CASE_LABEL | LABEL | DIRECTIVE | ATTRIBUTE ;

statement
  : SIMPLE
  | block
  | ifChain
  | WHILE PARENS substatement
  | DO substatement WHILE PARENS SEMICOLON
  | FOR PARENS substatement
  | SWITCH PARENS substatement
  | TRY block (CATCH PARENS block)+
  | MACRO_HEAD substatement
  | PP_IF statements (PP_ELSE statements)* PP_ENDIF
  | BREAK SEMICOLON
  | CONTINUE SEMICOLON
  | GOTO CODE SEMICOLON
  | RETURN CODE? SEMICOLON
  | JUMP target PARENS SEMICOLON
  | CALL target PARENS SEMICOLON
  | STOP SEMICOLON
  | RESUME SEMICOLON
  | PASS SEMICOLON
  | WAIT PARENS LBRACE (handler | DIRECTIVE | SEMICOLON)* RBRACE
  | AUTOWAIT PARENS SEMICOLON
  | WAITEVENT PARENS awaitedEvent SEMICOLON
  | AUTOCALL target PARENS awaitedEvent SEMICOLON
  ;

// A loop rather than recursion, so that a long chain needs no stack.
ifChain : IF PARENS substatement (ELSE_IF PARENS substatement)* (ELSE substatement)? ;

handler : (ON | OTHERWISE) PARENS COLON block ;
awaitedEvent : IDENTIFIER IDENTIFIER? ;
