/*
 * The syntax of PTX. Any opcode takes any modifiers and operands here; the checker says what is wrong
 * with them. Every decision needs one token of lookahead, and the actions build the syntax records
 * directly, because keeping a parse tree would cost nine tenths of the speed.
 */
grammar Ptx;

options { superClass = ParserBase; }

@parser::header {
import dev.ptxport.translator.diagnostic.Problem;
import java.util.function.Consumer;
}

// Module level

module : item* EOF ;

item locals [Token linkage, int begin]
  @init { $begin = nextStart(); }
  : first=VERSION number=FLOAT { deliver(nodes.version($first, $number)); }
  | first=TARGET targets=names { deliver(new Item.Target($targets.list, spanFrom($first))); }
  | first=ADDRESS_SIZE bits=INTEGER { deliver(new Item.AddressSize(nodes.count($bits), spanFrom($first))); }
  | ALIAS alias=WORD ',' original=WORD ';' { deliver(new Item.Alias(nodes.name($alias), nodes.name($original))); }
  | annotation
  | SECTION
  | (LINKAGE { $linkage = $LINKAGE; })* (function[$linkage] | declaration[$linkage, this::deliver] ';')
  ;
  catch [Problem problem] { skipItem(problem, $begin); }
  catch [RecognitionException e] { skipItem(mismatch(), $begin); }

annotation
  : FILE INTEGER STRING (',' INTEGER ',' INTEGER)?
  | LOC INTEGER INTEGER INTEGER (',' WORD (WORD | DIRECTIVE) ('+' INTEGER)? ',' WORD INTEGER INTEGER INTEGER)?
  | pragma
  ;

pragma : PRAGMA STRING (',' STRING)* ';' ;

names returns [List<Operand.Name> list = new ArrayList<>()]
  : WORD { $list.add(nodes.name($WORD)); } (',' WORD { $list.add(nodes.name($WORD)); })*
  ;

function[Token linkage]
  : kind=(ENTRY | FUNC) attribute? head=signature { supplySemicolon(); }
    ( ';' { deliver(nodes.function($linkage, $kind, $head.value, null)); }
    | { beginBody(); } block { deliver(nodes.function($linkage, $kind, $head.value, endBody())); }
    )
  ;

signature returns [Heading value]
  locals [List<Declaration> results = new ArrayList<>(), List<Declaration> inputs = new ArrayList<>(),
          List<Heading.Directive> directives = new ArrayList<>()]
  : parameters[$results]? name=WORD parameters[$inputs]? (tuning { $directives.add($tuning.value); } | pragma)*
    { $value = new Heading(nodes.name($name), $results, $inputs, $directives); }
  ;

tuning returns [Heading.Directive value] locals [List<Long> numbers = new ArrayList<>()]
  : name=DIRECTIVE (INTEGER { $numbers.add(nodes.count($INTEGER)); } (',' INTEGER { $numbers.add(nodes.count($INTEGER)); })*)?
    { $value = new Heading.Directive($name.getText(), $numbers, spanFrom($name)); }
  ;

parameters[List<Declaration> into] : '(' (parameter[$into] (',' parameter[$into])*)? ')' ;

parameter[List<Declaration> into] : q=qualifiers[null] declarator[$q.value, ($into)::add] ;

// Variables

declaration[Token linkage, Consumer<Declaration> into]
  : q=qualifiers[$linkage] declarator[$q.value, $into] (',' declarator[$q.value, $into])*
  ;

qualifiers[Token linkage] returns [Qualifiers value]
  : { $value = new Qualifiers($linkage); }
    (ALIGN INTEGER { $value.align(nodes.count($INTEGER), nodes.span($INTEGER)); })?
    SPACE { $value.add($SPACE); }
    ( word=(SPACE | DIRECTIVE) { $value.add($word); }
    | ALIGN INTEGER { $value.align(nodes.count($INTEGER), nodes.span($INTEGER)); }
    | attribute
    )*
  ;

attribute : ATTRIBUTE '(' property (',' property)* ')' ;

property : DIRECTIVE ('(' INTEGER (',' INTEGER)* ')')? ;

declarator[Qualifiers shared, Consumer<Declaration> into] locals [Declarator draft]
  : name=WORD { $draft = new Declarator($shared, nodes.name($name)); }
    ( '<' INTEGER '>' { $draft.repeat(nodes.count($INTEGER)); }
    | ('[' (expression { $draft.dimension(pop()); } | { $draft.openDimension(); }) ']')*
      ('=' initializer[$draft.initialize()])?
    )
    { $into.accept($draft.finish()); }
  ;

initializer[InitialValue.Writer writer]
  : brace='{' { $writer.open(nodes.span($brace)); } (initializer[$writer] (',' initializer[$writer])*)? '}' { $writer.close(); }
  | expression ('=' expression { pop(); pop(); } | { $writer.write(pop()); })
  ;

// Function bodies

block : open='{' { openScope(); } statement* { requireClose($open); } '}' { closeScope(); } ;

statement locals [int begin]
  @init { $begin = nextStart(); }
  : word=WORD (':' labelled[nodes.name($word)] | instruction[null, $word])
  | guarded
  | declared
  | block
  | annotation
  ;
  catch [Problem problem] { skipStatement(problem, $begin); }
  catch [RecognitionException e] { skipStatement(mismatch(), $begin); }

guarded
  : '@' (not='!')? guard=WORD word=WORD instruction[nodes.guard($not, $guard), $word]
  ;

declared locals [Token linkage]
  : (LINKAGE { $linkage = $LINKAGE; })*
    (declaration[$linkage, this::add] ';' | innerFunction[$linkage])
  ;

innerFunction[Token linkage] : FUNC head=signature ';' { deliver(nodes.function($linkage, $FUNC, $head.value, null)); } ;

labelled[Operand.Name name] locals [List<Operand.Name> labels = new ArrayList<>()]
  : BRANCH_TARGETS branchTarget[$labels] (',' branchTarget[$labels])* ';' { add(new Statement.BranchTargets($name, $labels)); }
  | CALL_TARGETS names ';' { add(new Statement.CallTargets($name, $names.list)); }
  | CALL_PROTOTYPE signature ';' { add(new Statement.Prototype($name, $signature.value)); }
  | { addLabel($name); }
  ;

branchTarget[List<Operand.Name> into]
  : WORD ('<' INTEGER '>' { $into.addAll(nodes.numbered($WORD, $INTEGER)); } | { $into.add(nodes.name($WORD)); })
  ;

instruction[Operand guard, Token opcode] locals [String spaced = "", int end]
  : (modifier=(DIRECTIVE | SPACE) { $spaced = nodes.addModifier($spaced, $modifier); })*
    (operand (',' operand)*)? { $end = lastEnd(); }
    ';' { add(nodes.instruction($guard, $opcode, $spaced, popOperands(0), $end)); }
  ;

// Operands. Each rule leaves its result on the operand stack, where a suffix finds what it follows.
// Entering a rule allocates, so a plain name or integer takes one rule, which has no labels.

operand
  : (WORD { pushWord(); } afterWord? | INTEGER { pushInteger(); } | otherTerm) operations?
  | bracketed
  ;

bracketed locals [int base]
  : open='[' { $base = operandMark(); } operand (',' operand)* ']' DIRECTIVE?
    { push(Nodes.memory(popOperands($base), $open.getStartIndex(), lastEnd())); }
  | open='{' { $base = operandMark(); } expression (',' expression)* '}'
    { push(new Operand.Vector(popOperands($base), $open.getStartIndex(), lastEnd())); }
    ('|' WORD { pushWord(); Operand second = pop(); push(new Operand.Pair(pop(), second)); })?
  ;

expression : term operations? ;

operations locals [Expressions.Chain chain]
  : { $chain = new Expressions.Chain(pop()); }
    ( operator=('*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!=' | '&' | '^' | '|' | '&&' | '||')
      term { $chain.add($operator.getText(), pop()); }
    )+
    { push($chain.finish()); } choice?
  | choice
  ;

choice : '?' expression ':' expression { Operand no = pop(); Operand yes = pop(); push(Expressions.conditional(pop(), yes, no)); } ;

term
  : WORD { pushWord(); } afterWord?
  | INTEGER { pushInteger(); } ('(' expression ')' { Operand masked = pop(); push(Expressions.mask(pop(), masked, lastEnd())); })?
  | otherTerm
  ;

afterWord
  : '[' expression ']' { Operand index = pop(); push(Expressions.element(pop(), index, lastEnd())); }
  | '(' expression ')' { Operand argument = pop(); push(Expressions.generic(pop(), argument, lastEnd())); }
  ;

otherTerm locals [int base]
  : first=(FLOAT | HEX_FLOAT) { push(nodes.real($first)); }
  | first=('+' | '-' | '!' | '~') term { push(Expressions.unary($first.getText(), $first.getStartIndex(), pop())); }
  | first='('
    ( cast=DIRECTIVE ')' term { push(Expressions.unary($cast.getText(), $first.getStartIndex(), pop())); }
    | { $base = operandMark(); } (expression (',' expression)*)? ')'
      { push(new Operand.Group(popOperands($base), $first.getStartIndex(), lastEnd())); }
    )
  ;

// Tokens

VERSION        : '.version' ;
TARGET         : '.target' ;
ADDRESS_SIZE   : '.address_size' ;
ALIAS          : '.alias' ;
FILE           : '.file' ;
LOC            : '.loc' ;
PRAGMA         : '.pragma' ;
ENTRY          : '.entry' ;
FUNC           : '.func' ;
ALIGN          : '.align' ;
ATTRIBUTE      : '.attribute' ;
BRANCH_TARGETS : '.branchtargets' ;
CALL_TARGETS   : '.calltargets' ;
CALL_PROTOTYPE : '.callprototype' ;
LINKAGE        : '.extern' | '.visible' | '.weak' | '.common' ;
SPACE          : '.reg' | '.param' | '.local' | '.shared' | '.global' | '.const' | '.tex' ;
DIRECTIVE      : '.' [a-zA-Z_] FOLLOWER* ('::' FOLLOWER+)* ;

// Debug data means nothing to a translation, and is most of a module built with -G.
SECTION : '.section' [ \t]+ [.a-zA-Z0-9_$]+ ([ \t\r\n] | LINE_COMMENT [\r\n])* '{' (~[{}/] | LINE_COMMENT [\r\n] | BLOCK_COMMENT)* '}' ;

// A name, or an opcode with all its modifiers.
WORD : (([a-zA-Z_] | [$%] FOLLOWER) FOLLOWER*) ('.' FOLLOWER+ ('::' FOLLOWER+)*)* ;

HEX_FLOAT  : '0' [fF] HEX8 | '0' [dD] HEX8 HEX8 ;
FLOAT      : ([0-9]+ '.' [0-9]* | '.' [0-9]+) EXPONENT? | [0-9]+ EXPONENT ;
INTEGER    : ('0' [xX] HEX+ | '0' [bB] [01]+ | '0' [0-7]* | [1-9] [0-9]*) 'U'? ;
BAD_NUMBER : [0-9] FOLLOWER* | FLOAT [a-zA-Z] ;
STRING     : '"' ~["\r\n]* '"' ;

SEMICOLON   : ';' ;
OPEN_BRACE  : '{' ;
CLOSE_BRACE : '}' ;

// The token stream drops these three.
BLANK        : ([ \t\r\n\f\u000B] | LINE_COMMENT [\r\n])+ ;
COMMENT      : (LINE_COMMENT | BLOCK_COMMENT) ;
DEBUG_LINE   : ('@@DWARF' | '#' [ \t]* ('line' [ \t]+)? [0-9]) ~[\r\n]* ;

PREPROCESSOR : '#' ~[\r\n]* ;
OPEN_COMMENT : '/*' COMMENT_TEXT '*'* ;
UNEXPECTED   : . ;

fragment FOLLOWER      : [a-zA-Z0-9_$] ;
fragment HEX           : [0-9a-fA-F] ;
fragment HEX8          : HEX HEX HEX HEX HEX HEX HEX HEX ;
fragment EXPONENT      : [eE] [+-]? [0-9]+ ;
fragment LINE_COMMENT  : '//' ~[\r\n]* ;
fragment BLOCK_COMMENT : '/*' COMMENT_TEXT '*'+ '/' ;
fragment COMMENT_TEXT  : (~'*' | '*'+ ~[*/])* ;
