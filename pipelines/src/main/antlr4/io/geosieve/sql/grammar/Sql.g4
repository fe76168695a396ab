// One statement of GeoSieve's SQL. docs/sql.md says what each part means.
grammar Sql;

options { caseInsensitive = true; }

single : statement EOF ;

condition : expression EOF ;

statement
    : CREATE (OR REPLACE)? kind=(LAYER | TABLE | STREAM) name (FROM STRING)? (WITH '(' option (',' option)* ')')?
      (AS query)?                                                                                     # define
    | CREATE (OR REPLACE)? QUERY name (WITH '(' option (',' option)* ')')?
      (INTO STRING (WITH '(' option (',' option)* ')')?)? AS query                                    # createQuery
    | CREATE (OR REPLACE)? VIEW (IF NOT EXISTS)? name columnNames? AS query                           # createView
    | INSERT INTO name columnNames? query                                                             # insert
    | UPDATE name alias? SET assignment (',' assignment)* (WHERE expression)?                         # update
    | DELETE FROM name alias? (WHERE expression)?                                                     # delete
    | (EXPLAIN ANALYZE?)? query                                                                       # run
    | SHOW what=name (FOR of=name)?                                                                                # show
    | DESCRIBE name                                                                                                # describe
    | ALTER objectKind name SET '(' option (',' option)* ')'                                                # alter
    | DROP objectKind (IF EXISTS)? name (WITH HISTORY)?                                                     # drop
    ;

objectKind : LAYER | TABLE | STREAM | VIEW | QUERY ;

assignment : name '=' expression ;

option : name '=' (STRING | '-'? NUMBER | TRUE | FALSE | TIMESTAMP STRING) ;

query
    : (WITH named (',' named)*)? term (union term)*
      orderBy?
      (LIMIT NUMBER (BY limitBy=expressions)?)?
      (AND? clause)*
    ;

named : name columnNames? AS '(' query ')' ;

columnNames : '(' name (',' name)* ')' ;

union : UNION ALL? ;

term : select | VALUES '(' expressions ')' (',' '(' expressions ')')* | '(' query ')' ;

select
    : SELECT DISTINCT? item (',' item)* (FROM relation join*)?
      (WHERE where=expression)?
      (GROUP BY groups=expressions)?
      (HAVING having=expression)?
      (WINDOW namedFrame (',' namedFrame)*)?
    ;

item
    : (name '.')? '*'
    | expression alias?
    ;

alias : AS name | WORD | QUOTED | word ;

relation : source (alias columnNames? window? | window (alias columnNames?)?)? ;

source : name ('(' argument (',' argument)* ')')? | '(' query ')' ;

argument : option | source ;

window : '[' WINDOW (UNBOUNDED | duration) ']' ;

join : (kind=(INNER | SEMI | CROSS) | kind=(LEFT | RIGHT | FULL) OUTER?)? JOIN relation (ON expression)? ;

orderBy : ORDER BY order (',' order)* ;

namedFrame : name AS '(' frame ')' ;

frame : (base=name)?? (PARTITION BY expressions)? orderBy? (unit=(ROWS | RANGE) (BETWEEN edge AND edge | edge))? ;

edge : CURRENT ROW | (UNBOUNDED | signed) (PRECEDING | FOLLOWING) ;

order : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

clause
    : (EMIT | SAMPLE INTERVAL) REALTIME                     # realtime
    | (EMIT EVERY | SAMPLE) duration                        # every
    | EMIT CHANGES (EVERY duration)?                        # changes
    | ERROR WITHIN share                                    # errorBudget
    | LATENCY WITHIN duration                               # latencyBudget
    | FRACTION share                                        # fraction
    | AT CONFIDENCE share                                   # confidence
    | USING WORD ('(' NUMBER ',' NUMBER ',' NUMBER ')')?    # using
    | SEED '-'? NUMBER                                      # seed
    | SINCE ((TIMESTAMP | DATE) STRING | duration AGO)      # since
    ;

share : NUMBER '%'? ;

duration : INTERVAL? (STRING WORD? | NUMBER WORD) ;

// Chains are lists, not recursion, so that a long one needs no deep stack.
expressions : expression (',' expression)* ;

expression : conjunction (OR conjunction)* ;

conjunction : negation (AND negation)* ;

negation : NOT* predicate ;

predicate : sum test? (AS OF)? ;

test
    : operator=('=' | '<>' | '!=' | '<' | '<=' | '>' | '>=') sum    # comparison
    | NOT? BETWEEN sum AND sum                                      # between
    | NOT? IN '(' (query | expressions) ')'                       # in
    | NOT? (LIKE | ILIKE) sum (ESCAPE STRING)?                                # like
    | IS NOT? NULL                                                # isNull
    | IS NOT? DISTINCT FROM sum                                   # isDistinct
    ;

sum : terms (operators+='||' terms)* ;

terms : product (operators+=('+' | '-') product)* ;

product : signed (operators+=('*' | '/' | '%') signed)* ;

signed : signs+=('+' | '-')* primary ('::' types+=castType)* ;

primary
    : value=(NUMBER | STRING | TRUE | FALSE | NULL)                         # literal
    | (TIMESTAMP | DATE) STRING                                             # time
    | INTERVAL (STRING WORD? | NUMBER WORD)                                 # interval
    | CASE subject=expression? branch+ (ELSE otherwise=expression)? END     # case
    | CAST '(' expression AS type ')'                                       # cast
    | EXTRACT '(' name FROM expression ')'                                  # extract
    | EXISTS? '(' query ')'                                             # subquery
    | function '(' (star='*' | DISTINCT? expressions orderBy?)? ')'
      (WITHIN GROUP '(' within=orderBy ')')?
      (FILTER '(' WHERE filter=expression ')')?
      (OVER (over=name | '(' frame ')'))?                               # call
    | name ('.' name)*                                                      # column
    | '(' expression ')'                                                    # nested
    ;

branch : WHEN expression THEN expression ;

type : name WORD? ('(' NUMBER (',' NUMBER)? ')')? ;

// After ::, a second word would be taken for an alias.
castType : name ;

function : WORD | word | LEFT | RIGHT | REPLACE ;

// These keywords can be names anywhere, even an alias without AS.
word
    : ALL | ANALYZE | CURRENT | FILTER | FOLLOWING | ILIKE | OVER | PARTITION | PRECEDING | RANGE | ROW | ROWS | UNION
    | VALUES | VIEW | INSERT | UPDATE | DELETE | SET | ALTER | HISTORY
    ;

// Columns are often called by these keywords, so they are not reserved.
name
    : WORD | QUOTED | word
    | AT | CAST | CHANGES | CONFIDENCE | DATE | DESCRIBE | DROP | EMIT | END | ERROR | ESCAPE | EVERY | EXISTS | EXPLAIN
    | EXTRACT | FIRST | FRACTION | IF | INTERVAL | LAST | LATENCY | LAYER | NULLS | OF | QUERY | REALTIME | REPLACE
    | SAMPLE | SEED | SHOW | STREAM | TABLE | TIMESTAMP | UNBOUNDED | WINDOW | WITHIN | AGO | SINCE
    ;

AND : 'AND' ; AS : 'AS' ; ASC : 'ASC' ; AT : 'AT' ; BETWEEN : 'BETWEEN' ;
BY : 'BY' ; CASE : 'CASE' ; CAST : 'CAST' ; CHANGES : 'CHANGES' ; CONFIDENCE : 'CONFIDENCE' ;
CREATE : 'CREATE' ; CROSS : 'CROSS' ; DATE : 'DATE' ; DESC : 'DESC' ; DESCRIBE : 'DESCRIBE' ;
DISTINCT : 'DISTINCT' ; DROP : 'DROP' ; ELSE : 'ELSE' ; EMIT : 'EMIT' ; END : 'END' ;
ERROR : 'ERROR' ; ESCAPE : 'ESCAPE' ; EVERY : 'EVERY' ; EXISTS : 'EXISTS' ; EXPLAIN : 'EXPLAIN' ;
EXTRACT : 'EXTRACT' ; FALSE : 'FALSE' ; FIRST : 'FIRST' ; FOR : 'FOR' ; FRACTION : 'FRACTION' ;
FROM : 'FROM' ; FULL : 'FULL' ; GROUP : 'GROUP' ; HAVING : 'HAVING' ; IF : 'IF' ;
IN : 'IN' ; INNER : 'INNER' ; INTERVAL : 'INTERVAL' ; INTO : 'INTO' ; IS : 'IS' ;
JOIN : 'JOIN' ; LAST : 'LAST' ; LATENCY : 'LATENCY' ; LAYER : 'LAYER' ; LEFT : 'LEFT' ;
LIKE : 'LIKE' ; LIMIT : 'LIMIT' ; NOT : 'NOT' ; NULL : 'NULL' ; NULLS : 'NULLS' ;
OF : 'OF' ; ON : 'ON' ; OR : 'OR' ; ORDER : 'ORDER' ; OUTER : 'OUTER' ;
QUERY : 'QUERY' ; REALTIME : 'REALTIME' ; REPLACE : 'REPLACE' ; RIGHT : 'RIGHT' ; SAMPLE : 'SAMPLE' ;
SEED : 'SEED' ; SELECT : 'SELECT' ; SEMI : 'SEMI' ; SHOW : 'SHOW' ; STREAM : 'STREAM' ;
TABLE : 'TABLE' ; THEN : 'THEN' ; TIMESTAMP : 'TIMESTAMP' ; TRUE : 'TRUE' ; UNBOUNDED : 'UNBOUNDED' ;
USING : 'USING' ; WHEN : 'WHEN' ; WHERE : 'WHERE' ; WINDOW : 'WINDOW' ; WITH : 'WITH' ;
WITHIN : 'WITHIN' ; AGO : 'AGO' ; SINCE : 'SINCE' ;
ALL : 'ALL' ; ANALYZE : 'ANALYZE' ; CURRENT : 'CURRENT' ; FILTER : 'FILTER' ; FOLLOWING : 'FOLLOWING' ;
ILIKE : 'ILIKE' ; OVER : 'OVER' ; PARTITION : 'PARTITION' ; PRECEDING : 'PRECEDING' ; RANGE : 'RANGE' ;
ROW : 'ROW' ; ROWS : 'ROWS' ; UNION : 'UNION' ; VALUES : 'VALUES' ; VIEW : 'VIEW' ;
INSERT : 'INSERT' ; UPDATE : 'UPDATE' ; DELETE : 'DELETE' ; SET : 'SET' ; ALTER : 'ALTER' ;
HISTORY : 'HISTORY' ;

WORD options { caseInsensitive = false; } : [\p{L}_] [\p{L}\p{M}\p{Nd}_]* ;
QUOTED : '"' (~'"' | '""')+ '"' ;
STRING : '\'' (~'\'' | '\'\'')* '\'' ;
NUMBER : ([0-9]+ ('.' [0-9]*)? | '.' [0-9]+) ('e' [+-]? [0-9]+)? ;
PARAMETER : '?' | '$' [0-9]+ ;
SEMICOLON : ';' ;
SPACE : [ \t\r\n\f\u00A0\uFEFF]+ -> channel(HIDDEN) ;
COMMENT : ('--' ~[\r\n]* | '/*' .*? '*/') -> channel(HIDDEN) ;
STRAY : . ;
