// The syntax of .es files.
//
// There is no ANTLR lexer. ecc/lex splits the bytes into C++ tokens, and ecc/parse/shaper.h decides
// which words are keywords where they stand and merges each run of opaque C++ into one token.
// Every decision is LL(1) but for the dangling `else`.
//
// ANTLR builds no parse tree: ecc/parse/tree_builder.cpp reads the labelled parts by name. A pair of braces that
// is parsed has a rule of its own, listed in `ownsBraces` of ecc/parse/syntax_errors.cpp, and recovery from an error
// stays inside it.
parser grammar EsParser;

tokens {
  IDENTIFIER,   // with its qualifiers, where it names a namespace, a base, a trait or an event
  NUMBER, STRING, CHARACTER,
  LBRACE, RBRACE, LPAREN, RPAREN, COMMA, SEMICOLON, COLON, SCOPE, ASSIGN, MINUS, AMPERSAND,

  CPP_BLOCK,    // %{ ... %}
  CPP_DECLARATION,   // a struct, a C++ enum, a `using` or the like, outside any class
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

  USES, NAMESPACE, ENUM, EVENT, CLASS, EXPORT, PUBLIC, NAME, THUMBNAIL, FEATURES,
  PROPERTIES, COMPONENTS, FUNCTIONS, PROCEDURES, FLAGS, COLOR, EDITOR,
  PROCEDURE, TRAIT, TRAITS, REQUIRES, INPUTS, OUTPUTS, HANDLERS, CONST, VOID,

  IF, ELSE_IF, ELSE, WHILE, DO, FOR, SWITCH, TRY, CATCH, BREAK, CONTINUE, GOTO,
  RETURN, JUMP, CALL, STOP, RESUME, PASS, WAIT, AUTOWAIT, WAITEVENT, AUTOCALL, ON, OTHERWISE,
  RACE, SYNC, BRANCH, DEFER, WAITUNTIL
}

file : id=NUMBER? list=declarations EOF ;

declarations
  : ( blocks+=CPP_BLOCK | uses+=use | enums+=enumeration | events+=event | classes+=entityClass | spaces+=space
    | PROCEDURE procedures+=procedure | cpp+=(CPP_DECLARATION | DIRECTIVE) | SEMICOLON
    )*
  ;

space : NAMESPACE name=IDENTIFIER body=spaceBody ;
spaceBody : LBRACE list=declarations RBRACE ;

use : USES path=STRING SEMICOLON ;

enumeration : ENUM name=IDENTIFIER body=enumBody ;
enumBody : LBRACE entries+=enumerator (COMMA entries+=enumerator?)* RBRACE ;
enumerator : MINUS? value=NUMBER name=IDENTIFIER label=STRING ;

event : EVENT attributes+=ATTRIBUTE* name=IDENTIFIER body=eventBody ;
eventBody : LBRACE (members+=CODE (separators+=(COMMA | SEMICOLON) members+=CODE?)*)? RBRACE ;

// A trait has the body of a class here, so that a part that only one of them may have gets a message of its own.
entityClass : head=classHead body=classBody ;
classHead
  : CLASS exported=EXPORT? attributes+=ATTRIBUTE* name=IDENTIFIER (COLON PUBLIC? base=IDENTIFIER)?
  | trait=TRAIT attributes+=ATTRIBUTE* name=IDENTIFIER
  ;
classBody : LBRACE settings+=setting* sections+=section* RBRACE ;

setting
  : ( NAME displayName=STRING
    | THUMBNAIL thumbnail=STRING
    | FEATURES features+=STRING (COMMA features+=STRING)*
    | (TRAITS | REQUIRES) traits+=traitUse (COMMA traits+=traitUse)*
    ) SEMICOLON
  ;
traitUse : name=IDENTIFIER values=PARENS? ;

// The first four come at most once each and in this order, which the tree builder checks.
section
  : PROPERTIES COLON (properties+=property (separators+=(COMMA | SEMICOLON) properties+=property?)*)? plainMembers=BRACES?
  | COMPONENTS COLON (components+=component (COMMA components+=component?)*)?
  | FUNCTIONS COLON (functions+=function | directives+=DIRECTIVE | SEMICOLON)*
  | PROCEDURES COLON (procedures+=procedure | directives+=DIRECTIVE | SEMICOLON)*
  | INPUTS COLON (inputs+=input | COMMA | SEMICOLON)*
  | OUTPUTS COLON (ATTRIBUTE* outputs+=IDENTIFIER (COMMA (ATTRIBUTE* outputs+=IDENTIFIER)?)* SEMICOLON?)?
  | HANDLERS COLON (handlers+=handler | directives+=DIRECTIVE | SEMICOLON)*
  ;

// The terminal of the type is the whole of it, such as `std::vector<int>`.
property
  : (conditions+=BRACKETS | attributes+=ATTRIBUTE)*
    id=NUMBER? typePrefix=(ENUM | FLAGS)? type=IDENTIFIER name=IDENTIFIER bounds+=BRACKETS*
    (label=STRING shortcut=CHARACTER? (COLOR colour=PARENS)?)? (ASSIGN defaultValue=CODE | defaultValue=CODE)? (FEATURES flags=PARENS)?
  ;

component : id=NUMBER? editorOnly=EDITOR? kind=IDENTIFIER name=IDENTIFIER path=STRING ;

function : head=CODE (body=BRACES | SEMICOLON) ;

input : ATTRIBUTE* name=IDENTIFIER parameters=parameterList body=BRACES ;

// A body is opaque when only the declarations of a file are wanted.
procedure
  : attributes+=ATTRIBUTE* (name=IDENTIFIER parameters=parameterList | result=CODE name=IDENTIFIER typed=PARENS)
    (COLON overridden=target)?
    (body=block | opaqueBody=BRACES)
  ;
target : parts+=IDENTIFIER (SCOPE parts+=IDENTIFIER)* ;

parameterList : LPAREN (VOID | ATTRIBUTE? only=parameter)? RPAREN ;
// The variable is a constant reference whether or not that is written.
parameter : CONST? type=IDENTIFIER AMPERSAND? name=IDENTIFIER? ;

block : LBRACE list=statements RBRACE ;
statements : (markers+=(CASE_LABEL | LABEL | DIRECTIVE | ATTRIBUTE) | items+=statement)* ;
substatement : markers+=(CASE_LABEL | LABEL | DIRECTIVE | ATTRIBUTE)* item=statement ;

// The first terminal tells the kind. An `await` is a part of the C++ that holds it, where the builder finds it.
statement
  : SIMPLE
  | braced=block
  | chain=ifChain
  | guarded=tryBlock
  | alternatives=conditional
  | (WHILE | FOR | SWITCH) head=PARENS child=substatement
  | DO child=substatement WHILE head=PARENS SEMICOLON
  | macro=MACRO_HEAD child=substatement
  | (BREAK | CONTINUE | STOP | RESUME | PASS) SEMICOLON
  | GOTO code=CODE SEMICOLON
  | RETURN code=CODE? SEMICOLON
  | (JUMP | CALL) callee=target head=PARENS SEMICOLON
  | WAIT head=PARENS handlers=handlerBlock
  | (AUTOWAIT | WAITUNTIL) head=PARENS SEMICOLON
  | (RACE | SYNC) (arms=block | FOR head=PARENS child=substatement)
  | (BRANCH | DEFER) arms=block
  | WAITEVENT head=PARENS awaited=parameter SEMICOLON
  | AUTOCALL callee=target head=PARENS awaited=parameter SEMICOLON
  ;

// A loop rather than recursion, so that a long chain needs no stack.
ifChain
  : keywords+=IF heads+=PARENS bodies+=substatement
    (keywords+=ELSE_IF heads+=PARENS bodies+=substatement)*
    (keywords+=ELSE bodies+=substatement)?
  ;
tryBlock : keywords+=TRY bodies+=block (keywords+=CATCH heads+=PARENS bodies+=block)+ ;
conditional : lines+=PP_IF bodies+=statements (lines+=PP_ELSE bodies+=statements)* PP_ENDIF ;

handlerBlock : LBRACE (handlers+=handler | directives+=DIRECTIVE | SEMICOLON)* RBRACE ;
handler : (ON | OTHERWISE) parameters=parameterList COLON body=block ;
