--
-- PostgreSQL database dump
--

\restrict X6HBhbc8800uOv4Iz6yfSMI6LS3dYYTTzIrFmfXLIZz35qx9aL4kQQcDsiBQF5Q

-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: alembic_version; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


--
-- Name: answers; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.answers (
    puzzle_id text NOT NULL,
    cid text NOT NULL,
    answer_key text NOT NULL
);


--
-- Name: approvals; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.approvals (
    puzzle_id text NOT NULL,
    cid text NOT NULL
);


--
-- Name: authors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.authors (
    did text NOT NULL,
    account character varying(32) NOT NULL,
    reconciled_rev text,
    gaps integer DEFAULT 0 NOT NULL,
    relay_takedown boolean DEFAULT false NOT NULL,
    added_at timestamp with time zone,
    unproved_rev text,
    absence_rev text
);


--
-- Name: deliveries; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.deliveries (
    puzzle_id text NOT NULL,
    output text NOT NULL,
    wanted text,
    held text,
    priority integer,
    publish_at timestamp with time zone NOT NULL,
    wanted_since timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    attempts integer NOT NULL,
    retry_at timestamp with time zone,
    refused boolean NOT NULL,
    error text
);


--
-- Name: events; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.events (
    id bigint NOT NULL,
    puzzle_id text NOT NULL,
    number integer NOT NULL,
    at timestamp with time zone NOT NULL,
    name text NOT NULL,
    detail json NOT NULL
);


--
-- Name: events_id_seq; Type: SEQUENCE; Schema: public; Owner: -
--

CREATE SEQUENCE public.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: events_id_seq; Type: SEQUENCE OWNED BY; Schema: public; Owner: -
--

ALTER SEQUENCE public.events_id_seq OWNED BY public.events.id;


--
-- Name: feed; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.feed (
    seq bigint NOT NULL,
    mark text NOT NULL,
    at timestamp with time zone NOT NULL,
    type text NOT NULL,
    uri text NOT NULL,
    live boolean NOT NULL,
    cid text,
    reason text,
    first boolean NOT NULL
);


--
-- Name: inbox; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.inbox (
    author text NOT NULL,
    rkey text NOT NULL,
    rev text NOT NULL,
    forced boolean NOT NULL,
    filings integer NOT NULL,
    attempts integer NOT NULL,
    retry_at timestamp with time zone,
    error text,
    queue integer DEFAULT 0 NOT NULL,
    announced_at timestamp with time zone,
    unversioned_at timestamp with time zone
);


--
-- Name: notes; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.notes (
    name text NOT NULL,
    value text NOT NULL
);


--
-- Name: puzzles; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.puzzles (
    id text NOT NULL,
    uri text NOT NULL,
    author text NOT NULL,
    rev text NOT NULL,
    first_seen_at timestamp with time zone NOT NULL,
    changed_at timestamp with time zone NOT NULL,
    latest_cid text,
    published_cid text,
    retracted boolean NOT NULL,
    edition text,
    state character varying(32) NOT NULL,
    reason text,
    standing character varying(32) NOT NULL,
    listed_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    confirmed_at timestamp with time zone,
    unconfirmed_since timestamp with time zone,
    event_count integer NOT NULL,
    objection character varying(32),
    objected_at timestamp with time zone,
    held character varying(32),
    missing_since timestamp with time zone,
    kind text,
    updated_at timestamp with time zone,
    pending boolean DEFAULT false NOT NULL,
    ever_approved boolean DEFAULT false NOT NULL,
    ever_published boolean DEFAULT false NOT NULL
);


--
-- Name: revisions; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.revisions (
    puzzle_id text NOT NULL,
    cid text NOT NULL,
    rules text NOT NULL,
    kid text,
    publish_at timestamp with time zone,
    valid boolean NOT NULL,
    edition text,
    size integer NOT NULL,
    kind text,
    title text,
    problems json NOT NULL,
    public_form text,
    clue_memory text,
    record bytea,
    default_publish_at timestamp with time zone,
    approved boolean DEFAULT false NOT NULL
);


--
-- Name: sealing_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sealing_keys (
    kid text NOT NULL
);


--
-- Name: takedowns; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.takedowns (
    subject text NOT NULL,
    author text NOT NULL,
    down boolean NOT NULL,
    note text,
    at timestamp with time zone NOT NULL,
    unapplied text
);


--
-- Name: events id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0003
\.


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.answers (puzzle_id, cid, answer_key) FROM stdin;
2731691774fb42f714df389da86df4e5	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	{"version":2,"clues":[{"id":"lima","answer":"Lima"}],"openClues":true}
3df14f257db5e0469b4b28658ac8ffd7	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	{"version":2,"clues":[{"id":"id0","answer":"Lima"}],"openClues":true}
edc366e66050aa6cd8de701b4f06c2cf	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	{"version":2,"clues":[{"id":"Across:1","entry":[0]}],"finalAnswers":["-40"],"board":{"type":"letters","rows":[["1","+","2","=","3"]],"segments":[["",0,5,1]]},"markedLetters":[]}
1b055eed0665b7b8f42bc34918d0d3a3	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	{"version":2,"clues":[{"id":"Across:1","entry":[0]},{"id":"Across:3","entry":[1]},{"id":"Down:1","entry":[2]},{"id":"Down:2","entry":[3]}],"board":{"type":"letters","rows":[["C","A","T"],["O",[],"O"],["W","O","E"]],"segments":[["",0,3,1],["",6,9,1],["",0,9,3],["",2,11,3]]},"markedLetters":[]}
c17bfc59bdd5e6cf277332cdbb2f4a42	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	{"version":2,"board":{"type":"runs","picture":[["#","",""],["","#",""]]},"markedLetters":[]}
7b7a66bcead5250ab39701b38242851d	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	{"version":2,"clues":[{"id":"Across:1","entry":[0]},{"id":"Across:2","entry":[1]}],"board":{"type":"letters","rows":[["A","Ñ","O"],[[],[],[]],["E","Ñ","E"]],"segments":[["",0,3,1],["",6,9,1]]},"markedLetters":["ñ"]}
ed576dba6236a17d916f85967826b36f	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	{"version":2,"clues":[{"id":"Across:1","entry":[0]},{"id":"Across:2","entry":[1]}],"board":{"type":"letters","rows":[["C","A","T"],[[],[],[]],["D","O","G"]],"segments":[["",0,3,1],["",6,9,1]]},"markedLetters":[]}
d4137ce354b7ee6715ad871f79c98ad8	bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki	{"version":2,"clues":[{"id":"answer:1","answer":"C++"}],"openClues":true}
47f336c50aac670287ebaddd82dd95f8	bafyreid5r24hivthmilytzorgmgcyfjsqlfi7emahw3aols6pd644ovtyi	{"version":2,"clues":[{"id":"lima","answer":"Lima"}],"openClues":true}
\.


--
-- Data for Name: approvals; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.approvals (puzzle_id, cid) FROM stdin;
\.


--
-- Data for Name: authors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.authors (did, account, reconciled_rev, gaps, relay_takedown, added_at, unproved_rev, absence_rev) FROM stdin;
did:plc:47mqsyucyjh2xpz5yppzjmc2	active	3n5sjuibxpc2j	0	f	2026-12-29 11:18:58.695809+00	\N	\N
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (puzzle_id, output, wanted, held, priority, publish_at, wanted_since, changed_at, attempts, retry_at, refused, error) FROM stdin;
2731691774fb42f714df389da86df4e5	directory	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:58.765754+00	2026-12-29 11:18:58.816368+00	0	\N	f	\N
ed576dba6236a17d916f85967826b36f	directory	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:01.08496+00	2026-12-29 11:19:01.135554+00	0	\N	f	\N
2731691774fb42f714df389da86df4e5	pds	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:58.765754+00	2026-12-29 11:18:58.861343+00	0	\N	f	\N
3df14f257db5e0469b4b28658ac8ffd7	directory	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:59.682186+00	2026-12-29 11:18:59.803633+00	0	\N	f	\N
ed576dba6236a17d916f85967826b36f	pds	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:01.08496+00	2026-12-29 11:19:01.163936+00	0	\N	f	\N
3df14f257db5e0469b4b28658ac8ffd7	pds	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	\N	2020-03-05 03:00:00+00	2026-12-29 11:18:59.682186+00	2026-12-29 11:18:59.82133+00	0	\N	f	\N
edc366e66050aa6cd8de701b4f06c2cf	directory	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.037338+00	2026-12-29 11:19:00.072577+00	0	\N	f	\N
edc366e66050aa6cd8de701b4f06c2cf	pds	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.037338+00	2026-12-29 11:19:00.11912+00	0	\N	f	\N
1b055eed0665b7b8f42bc34918d0d3a3	directory	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.283098+00	2026-12-29 11:19:00.368513+00	0	\N	f	\N
d4137ce354b7ee6715ad871f79c98ad8	directory	e27e52944fc59d2a1ceddbc14fe38550.b5c7ac5efe67e52a	e27e52944fc59d2a1ceddbc14fe38550.b5c7ac5efe67e52a	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:01.287653+00	2026-12-29 11:19:01.324476+00	0	\N	f	\N
1b055eed0665b7b8f42bc34918d0d3a3	pds	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.283098+00	2026-12-29 11:19:00.400817+00	0	\N	f	\N
c17bfc59bdd5e6cf277332cdbb2f4a42	directory	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.614289+00	2026-12-29 11:19:00.644958+00	0	\N	f	\N
d4137ce354b7ee6715ad871f79c98ad8	pds	e27e52944fc59d2a1ceddbc14fe38550.b5c7ac5efe67e52a	e27e52944fc59d2a1ceddbc14fe38550.b5c7ac5efe67e52a	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:01.287653+00	2026-12-29 11:19:01.358053+00	0	\N	f	\N
c17bfc59bdd5e6cf277332cdbb2f4a42	pds	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.614289+00	2026-12-29 11:19:00.709742+00	0	\N	f	\N
7b7a66bcead5250ab39701b38242851d	directory	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.842197+00	2026-12-29 11:19:00.908543+00	0	\N	f	\N
7b7a66bcead5250ab39701b38242851d	pds	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	\N	2020-03-05 03:00:00+00	2026-12-29 11:19:00.842197+00	2026-12-29 11:19:00.944853+00	0	\N	f	\N
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, puzzle_id, number, at, name, detail) FROM stdin;
1	2731691774fb42f714df389da86df4e5	1	2026-12-29 11:18:58.765754+00	puzzle.published	{"cid": "bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74", "problems": ["answer-given-away", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
2	3df14f257db5e0469b4b28658ac8ffd7	1	2026-12-29 11:18:59.682186+00	puzzle.published	{"cid": "bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq", "problems": ["answer-given-away", "markup-removed", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
3	edc366e66050aa6cd8de701b4f06c2cf	1	2026-12-29 11:19:00.037338+00	puzzle.published	{"cid": "bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
4	1b055eed0665b7b8f42bc34918d0d3a3	1	2026-12-29 11:19:00.283098+00	puzzle.published	{"cid": "bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym", "problems": ["record-unsealed", "unknown-field"], "publish_at": "2020-03-05T03:00:00.000Z"}
5	c17bfc59bdd5e6cf277332cdbb2f4a42	1	2026-12-29 11:19:00.614289+00	puzzle.published	{"cid": "bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny", "problems": ["not-line-solvable", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
6	7b7a66bcead5250ab39701b38242851d	1	2026-12-29 11:19:00.842197+00	puzzle.published	{"cid": "bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
7	ed576dba6236a17d916f85967826b36f	1	2026-12-29 11:19:01.08496+00	puzzle.published	{"cid": "bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
8	d4137ce354b7ee6715ad871f79c98ad8	1	2026-12-29 11:19:01.287653+00	puzzle.published	{"cid": "bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki", "problems": ["choices-disagree", "record-unsealed", "symbol-ignored"], "publish_at": "2020-03-05T03:00:00.000Z"}
9	ec06aa882ab5cf4709dc3556c7b61d15	1	2026-12-29 11:19:01.474955+00	puzzle.rejected	{"cid": "bafyreifvxf53rvdeh3oezpby7fwkd6ynwic5l4ud2o5t7t3kuxubexoj5e", "problems": ["record-unsealed", "unfilled-cell"], "publish_at": "2020-03-05T03:00:00.000Z"}
10	47f336c50aac670287ebaddd82dd95f8	1	2026-12-29 11:19:01.604803+00	puzzle.scheduled	{"cid": "bafyreid5r24hivthmilytzorgmgcyfjsqlfi7emahw3aols6pd644ovtyi", "problems": ["answer-given-away", "record-unsealed"], "publish_at": "2027-01-05T11:18:53.000Z"}
\.


--
-- Data for Name: feed; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.feed (seq, mark, at, type, uri, live, cid, reason, first) FROM stdin;
0	4389729050b622e4	2026-12-29 11:18:58.386735+00			f	\N	\N	f
1	87117bb5f1498cf0	2026-12-29 11:18:58.765754+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/spoilt	t	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	\N	t
2	cbdebeaa9e43357f	2026-12-29 11:18:59.682186+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/hidden	t	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	\N	t
3	7142eab1769c4053	2026-12-29 11:19:00.037338+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/sum	t	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	\N	t
4	3fe6ab9499a4e978	2026-12-29 11:19:00.283098+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/fake	t	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	\N	t
5	47f545c2854acb4d	2026-12-29 11:19:00.614289+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/two-ways	t	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	\N	t
6	e0ab174cf56cfeb0	2026-12-29 11:19:00.842197+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/spanish	t	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	\N	t
7	4a02ff50573c868b	2026-12-29 11:19:01.08496+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/pets	t	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	\N	t
8	9bd2864f426d7880	2026-12-29 11:19:01.287653+00	puzzle.published	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/choices	t	bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki	\N	t
9	21e630a627b7cb5f	2026-12-29 11:19:01.474955+00	puzzle.rejected	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/blocks	f	bafyreifvxf53rvdeh3oezpby7fwkd6ynwic5l4ud2o5t7t3kuxubexoj5e	\N	f
10	712748a82b143b91	2026-12-29 11:19:01.604803+00	puzzle.scheduled	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/spoilt-scheduled	f	bafyreid5r24hivthmilytzorgmgcyfjsqlfi7emahw3aols6pd644ovtyi	\N	f
\.


--
-- Data for Name: inbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inbox (author, rkey, rev, forced, filings, attempts, retry_at, error, queue, announced_at, unversioned_at) FROM stdin;
\.


--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.notes (name, value) FROM stdin;
policy	5aa8b25a33da70a01ad85eba3ff54803
login	{"did":"did:plc:klmcgib2qq6rwcq6kr3vbzaa","accessJwt":"eyJ0eXAiOiJhdCtqd3QiLCJhbGciOiJIUzI1NiJ9.eyJzY29wZSI6ImNvbS5hdHByb3RvLmFjY2VzcyIsImF1ZCI6ImRpZDp3ZWI6bG9jYWxob3N0Iiwic3ViIjoiZGlkOnBsYzprbG1jZ2liMnFxNnJ3Y3E2a3IzdmJ6YWEiLCJpYXQiOjE3OTg1NDMxMzgsImV4cCI6MTc5ODU1MDMzOH0._R7WM8E-wpW79WjOfGMp3l_04-zTuLmoCzjkIVBy4BI","refreshJwt":"eyJ0eXAiOiJyZWZyZXNoK2p3dCIsImFsZyI6IkhTMjU2In0.eyJzY29wZSI6ImNvbS5hdHByb3RvLnJlZnJlc2giLCJhdWQiOiJkaWQ6d2ViOmxvY2FsaG9zdCIsInN1YiI6ImRpZDpwbGM6a2xtY2dpYjJxcTZyd2NxNmtyM3ZiemFhIiwianRpIjoiUnZXRTdzSlYzMkFPYjR4VHRIQ2MvQ1VMeStxTTBjUzBPMXNLUDloNzVJcyIsImlhdCI6MTc5ODU0MzEzOCwiZXhwIjoxODA2MzE5MTM4fQ.ogxXT8qA5NckdRP5PXDptqwEUBuiE7WlK19c0EVoWxw","login":"f6bca345630789ad6de6d902d4b7176a","pds":null}
cursor	{"stream":["firehose","ws://127.0.0.1:37333","us.puzzling.puzzle"],"cursor":38,"saved_at":"2026-12-29T11:19:01.564698Z"}
pulse	
\.


--
-- Data for Name: puzzles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.puzzles (id, uri, author, rev, first_seen_at, changed_at, latest_cid, published_cid, retracted, edition, state, reason, standing, listed_at, due_at, confirmed_at, unconfirmed_since, event_count, objection, objected_at, held, missing_since, kind, updated_at, pending, ever_approved, ever_published) FROM stdin;
2731691774fb42f714df389da86df4e5	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/spoilt	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjuibxpc2j	2026-12-29 11:18:58.748454+00	2026-12-29 11:18:58.765754+00	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	f	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:18:59.369383+00	\N	1	\N	\N	\N	\N	list	2026-12-29 11:18:58.765754+00	f	f	t
3df14f257db5e0469b4b28658ac8ffd7	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/hidden	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjuj73ds2j	2026-12-29 11:18:59.670746+00	2026-12-29 11:18:59.682186+00	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	f	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:18:59.642887+00	\N	1	\N	\N	\N	\N	list	2026-12-29 11:18:59.682186+00	f	f	t
edc366e66050aa6cd8de701b4f06c2cf	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/sum	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjujk7s22j	2026-12-29 11:19:00.028968+00	2026-12-29 11:19:00.037338+00	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	f	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:18:59.996453+00	\N	1	\N	\N	\N	\N	crossword	2026-12-29 11:19:00.037338+00	f	f	t
1b055eed0665b7b8f42bc34918d0d3a3	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/fake	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjujrddc2j	2026-12-29 11:19:00.274468+00	2026-12-29 11:19:00.283098+00	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	f	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:19:00.22544+00	\N	1	\N	\N	\N	\N	crossword	2026-12-29 11:19:00.283098+00	f	f	t
c17bfc59bdd5e6cf277332cdbb2f4a42	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/two-ways	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjuk3sc22j	2026-12-29 11:19:00.604468+00	2026-12-29 11:19:00.614289+00	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	f	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:19:00.580399+00	\N	1	\N	\N	\N	\N	nonogram	2026-12-29 11:19:00.614289+00	f	f	t
7b7a66bcead5250ab39701b38242851d	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/spanish	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjukd6mk2j	2026-12-29 11:19:00.832673+00	2026-12-29 11:19:00.842197+00	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	f	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:19:00.80589+00	\N	1	\N	\N	\N	\N	crossword	2026-12-29 11:19:00.842197+00	f	f	t
ed576dba6236a17d916f85967826b36f	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/pets	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjukkiyk2j	2026-12-29 11:19:01.074658+00	2026-12-29 11:19:01.08496+00	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	f	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:19:01.048639+00	\N	1	\N	\N	\N	\N	crossword	2026-12-29 11:19:01.08496+00	f	f	t
d4137ce354b7ee6715ad871f79c98ad8	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/choices	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjukqw322j	2026-12-29 11:19:01.282716+00	2026-12-29 11:19:01.287653+00	bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki	bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki	f	e27e52944fc59d2a1ceddbc14fe38550.b5c7ac5efe67e52a	published	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:19:01.259952+00	\N	1	\N	\N	\N	\N	answer	2026-12-29 11:19:01.287653+00	f	f	t
ec06aa882ab5cf4709dc3556c7b61d15	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/blocks	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjukwkqc2j	2026-12-29 11:19:01.467443+00	2026-12-29 11:19:01.474955+00	bafyreifvxf53rvdeh3oezpby7fwkd6ynwic5l4ud2o5t7t3kuxubexoj5e	\N	t	\N	rejected	\N	good	2020-03-05 03:00:00+00	\N	2026-12-29 11:19:01.436918+00	\N	1	\N	\N	\N	\N	crossword	2026-12-29 11:19:01.474955+00	f	f	f
47f336c50aac670287ebaddd82dd95f8	at://did:plc:47mqsyucyjh2xpz5yppzjmc2/us.puzzling.puzzle/spoilt-scheduled	did:plc:47mqsyucyjh2xpz5yppzjmc2	3n5sjul2pkc2j	2026-12-29 11:19:01.596724+00	2026-12-29 11:19:01.604803+00	bafyreid5r24hivthmilytzorgmgcyfjsqlfi7emahw3aols6pd644ovtyi	\N	t	\N	scheduled	\N	good	2027-01-05 11:18:53+00	2027-01-05 11:18:53+00	2026-12-29 11:19:01.572623+00	\N	1	\N	\N	\N	\N	list	2026-12-29 11:19:01.604803+00	f	f	f
\.


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.revisions (puzzle_id, cid, rules, kid, publish_at, valid, edition, size, kind, title, problems, public_form, clue_memory, record, default_publish_at, approved) FROM stdin;
2731691774fb42f714df389da86df4e5	bafyreibrplb5g4aaouw4k3kdb4xsvrp54rynwjjjyvtmvy4zekw3ktyb74	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	8174751140402bfcfd67bf735608ade1.cf119506bbdd0bc6	812	list	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "answer-given-away", "path": "/clues/Clues/0/us.puzzling:id", "message": "This is public, and holds an answer to clue 1. Reword it unless that is meant.", "line": 1, "column": 129}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"clues":{"Clues":[{"us.puzzling:id":"lima","clue":"Of Peru"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{"lima":["Of Peru","Lima"]}	\\xa4646970757a78c17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a20226c696d61222c2022636c7565223a20224f662050657275222c2022616e73776572223a20224c696d61227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
3df14f257db5e0469b4b28658ac8ffd7	bafyreiglwrvc4745wadrymaerfjy33buhgjmbbcsvr7ybpeeq6lb5gxqgq	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	6d0d64dc7d0e695cbb92cecba6fbe3a1.3b7c11bd00b79c8e	1035	list	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "markup-removed", "path": "/clues/Clues/0/clue", "message": "Some markup was removed. Write a plain < as &lt; and use only these tags, bare: a (with href), b, big, blockquote, br, code, em, i, li, ol, p, s, small, strong, sub, sup, u, ul.", "line": 1, "column": 154}, {"severity": "warning", "code": "answer-given-away", "path": "/clues/Clues/0/clue", "message": "This is public, and holds an answer to clue 1. Reword it unless that is meant.", "line": 1, "column": 154}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"clues":{"Clues":[{"us.puzzling:id":"id0","clue":"Of Peru (Lima)"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{"id0":["Of Peru (Lima)","Lima"]}	\\xa4646970757a78db7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a2022696430222c2022636c7565223a20224f6620506572753c7370616e2068696464656e3e20284c696d61293c2f7370616e3e222c2022616e73776572223a20224c696d61227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
edc366e66050aa6cd8de701b4f06c2cf	bafyreig33rnbu7lryven3telqvguxmdesdci7lkvhvnsukyfb5zhicq3ae	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	823be49891ea310ef72c889b8d66cc9b.28730fad033e25b7	875	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":5,"height":1},"puzzle":[[1,0,0,0,0]],"clues":{"Across":[{"number":1,"clue":"A sum","us.puzzling:id":"Across:1"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a78ef7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20317d2c202270757a7a6c65223a205b5b312c20302c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2231222c20222b222c202232222c20223d222c202233225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022412073756d225d5d7d2c2022616e73776572223a20222d3430227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
1b055eed0665b7b8f42bc34918d0d3a3	bafyreictwpjvace5pwc2suw5mltgyadeqybjyfvqnn765ggaqlcbw7gjym	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	4368d2510b69a9d43e856597b546e987.2a1ebb35f6745afe	1359	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "unknown-field", "path": "/fakeclues", "message": "This field is unknown here, so it is not published. Remove it if it is not needed.", "line": 1, "column": 314}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":3,"height":3},"puzzle":[[1,0,2],[0,"#",0],[3,0,0]],"clues":{"Across":[{"number":1,"clue":"Pet","us.puzzling:id":"Across:1"},{"number":3,"clue":"Grief","us.puzzling:id":"Across:3"}],"Down":[{"number":1,"clue":"Moo","us.puzzling:id":"Down:1"},{"number":2,"clue":"Digit","us.puzzling:id":"Down:2"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a79014b7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20325d2c205b302c202223222c20305d2c205b332c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202254225d2c205b224f222c202223222c20224f225d2c205b2257222c20224f222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022506574225d2c205b332c20224772696566225d5d2c2022446f776e223a205b5b312c20224d6f6f225d2c205b322c20224469676974225d5d7d2c202266616b65636c756573223a20747275657d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
c17bfc59bdd5e6cf277332cdbb2f4a42	bafyreigiiifmzigy44wh7z3un6at2vucfkoxgtlxwxwwv4dqrbpkcajeny	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	f7f5302589539408c6f16d880b337cd5.1a0a6cda6c5f294e	912	nonogram	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "not-line-solvable", "path": "/puzzle", "message": "Working one row or column at a time leaves 4 cells undecided, so the clues may have several solutions, and any of them is accepted. Change the picture if it should have only one.", "line": 1, "column": 120}]	{"version":"http://ipuz.org/v2","kind":["https://puzzling.us/ipuz/nonogram#1"],"dimensions":{"width":3,"height":2},"us.puzzling:rowclues":[[{"count":1}],[{"count":1}]],"us.puzzling:columnclues":[[{"count":1}],[{"count":1}],[]],"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a789c7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b2268747470733a2f2f6c69626970757a2e6f72672f6e6f6e6f6772616d2331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20327d2c202270757a7a6c65223a205b5b2223222c20302c20305d2c205b302c202223222c20305d5d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
7b7a66bcead5250ab39701b38242851d	bafyreiatik7ot2qvtxv4fr5thkd5ft54imqwlbywsdmxfwplikgbcb3n4y	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	9cf8e74bbde713744d2a05001aa3df23.8f461ecd024da413	1087	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":3,"height":3},"charset":"AEÑO","puzzle":[[1,0,0],["#","#","#"],[2,0,0]],"clues":{"Across":[{"number":1,"clue":"See 2","us.puzzling:id":"Across:1"},{"number":2,"clue":"See 1","us.puzzling:id":"Across:2"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a79013c7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20305d2c205b2223222c202223222c202223225d2c205b322c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2241222c20225c7530306431222c20224f225d2c205b2223222c202223222c202223225d2c205b2245222c20225c7530306431222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c20225365652032225d2c205b322c20225365652031225d5d7d2c202263686172736574223a202241455c75303064314f227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
ed576dba6236a17d916f85967826b36f	bafyreica6rfucxmqsfcbaar3mttfjngom4yp26nwfrrc4lcca546hocs24	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	f2c0ef52b518035d0d87fdeac4cc72ad.454c9e430ed23c00	1032	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"dimensions":{"width":3,"height":3},"puzzle":[[1,0,0],["#","#","#"],[2,0,0]],"clues":{"Across":[{"number":1,"clue":"Purrer","us.puzzling:id":"Across:1"},{"number":2,"clue":"Barker","us.puzzling:id":"Across:2"}]},"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{}	\\xa4646970757a79011c7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20305d2c205b2223222c202223222c202223225d2c205b322c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202254225d2c205b2223222c202223222c202223225d2c205b2244222c20224f222c202247225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022507572726572225d2c205b322c20224261726b6572225d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
d4137ce354b7ee6715ad871f79c98ad8	bafyreihcbq3bg3gunazxowx6b6kyap3cky6qp76qdld5jng7rgwkqvrgki	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	t	e27e52944fc59d2a1ceddbc14fe38550.b5c7ac5efe67e52a	833	answer	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "symbol-ignored", "path": "/answer", "message": "A sign or symbol here is ignored, so a guess without it is correct too. If it matters, put a backslash before it.", "line": 1, "column": 92}, {"severity": "warning", "code": "choices-disagree", "path": "/answer", "message": "Several choices match this answer. Put a backslash before the characters that tell them apart.", "line": 1, "column": 92}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1"],"intro":"Which?","choices":["C","C#","C++"],"volatile":{"us.puzzling":""},"date":"03/05/2020"}	{"answer:1":["77bc06c55d29ee3c","C++"]}	\\xa4646970757a788a7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331225d2c2022696e74726f223a202257686963683f222c2022616e73776572223a2022432b2b222c202263686f69636573223a205b2243222c20224323222c2022432b2b225d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
ec06aa882ab5cf4709dc3556c7b61d15	bafyreifvxf53rvdeh3oezpby7fwkd6ynwic5l4ud2o5t7t3kuxubexoj5e	8cba257503be7c50001bf36f3e6e47bf	\N	2020-03-05 03:00:00+00	f	\N	697	crossword	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "error", "code": "unfilled-cell", "path": "/solution/1/1", "message": "The playable cell in row 2, column 2 lacks a solution. Fill in the grid. If the value meant is the marker for an empty cell or a block, choose another in \\"empty\\" or \\"block\\".", "line": 1, "column": 198}]	\N	\N	\\xa4646970757a7901367b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c202264696d656e73696f6e73223a207b227769647468223a20332c2022686569676874223a20337d2c202270757a7a6c65223a205b5b312c20302c20325d2c205b302c20302c20305d2c205b332c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202254225d2c205b224f222c202223222c20224f225d2c205b2257222c20224f222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c2022506574225d2c205b332c20224772696566225d5d2c2022446f776e223a205b5b312c20224d6f6f225d2c205b322c20224469676974225d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030	\N	f
47f336c50aac670287ebaddd82dd95f8	bafyreid5r24hivthmilytzorgmgcyfjsqlfi7emahw3aols6pd644ovtyi	8cba257503be7c50001bf36f3e6e47bf	\N	2027-01-05 11:18:53+00	t	7d49953cf7f54ef902a04263ccd511fe.cc613a333f8b016a	812	list	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "warning", "code": "answer-given-away", "path": "/clues/Clues/0/us.puzzling:id", "message": "This is public, and holds an answer to clue 1. Reword it unless that is meant.", "line": 1, "column": 129}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"clues":{"Clues":[{"us.puzzling:id":"lima","clue":"Of Peru"}]},"volatile":{"us.puzzling":""},"date":"01/05/2027"}	{"lima":["Of Peru","Lima"]}	\\xa4646970757a78c17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a20226c696d61222c2022636c7565223a20224f662050657275222c2022616e73776572223a20224c696d61227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032372d30312d30355431313a31383a35332b30303a3030	\N	f
\.


--
-- Data for Name: sealing_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sealing_keys (kid) FROM stdin;
9xg72A2P1Ur2qp2nxc4ypsZuAQmBYHfMN95mCxnEx0M
\.


--
-- Data for Name: takedowns; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.takedowns (subject, author, down, note, at, unapplied) FROM stdin;
\.


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 10, true);


--
-- Name: alembic_version alembic_version_pkc; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


--
-- Name: answers pk_answers; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT pk_answers PRIMARY KEY (puzzle_id, cid);


--
-- Name: approvals pk_approvals; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT pk_approvals PRIMARY KEY (puzzle_id);


--
-- Name: authors pk_authors; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.authors
    ADD CONSTRAINT pk_authors PRIMARY KEY (did);


--
-- Name: deliveries pk_deliveries; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (puzzle_id, output);


--
-- Name: events pk_events; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events
    ADD CONSTRAINT pk_events PRIMARY KEY (id);


--
-- Name: feed pk_feed; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.feed
    ADD CONSTRAINT pk_feed PRIMARY KEY (seq);


--
-- Name: inbox pk_inbox; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.inbox
    ADD CONSTRAINT pk_inbox PRIMARY KEY (author, rkey);


--
-- Name: notes pk_notes; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.notes
    ADD CONSTRAINT pk_notes PRIMARY KEY (name);


--
-- Name: puzzles pk_puzzles; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT pk_puzzles PRIMARY KEY (id);


--
-- Name: revisions pk_revisions; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT pk_revisions PRIMARY KEY (puzzle_id, cid);


--
-- Name: sealing_keys pk_sealing_keys; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.sealing_keys
    ADD CONSTRAINT pk_sealing_keys PRIMARY KEY (kid);


--
-- Name: takedowns pk_takedowns; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.takedowns
    ADD CONSTRAINT pk_takedowns PRIMARY KEY (subject);


--
-- Name: ix_deliveries_output_priority_publish_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_deliveries_output_priority_publish_at ON public.deliveries USING btree (output, priority, publish_at);


--
-- Name: ix_events_puzzle_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_events_puzzle_id ON public.events USING btree (puzzle_id);


--
-- Name: ix_inbox_queue_retry_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_inbox_queue_retry_at ON public.inbox USING btree (queue, retry_at);


--
-- Name: ix_puzzles_author_state_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_author_state_listed_at_id ON public.puzzles USING btree (author, state, listed_at, id);


--
-- Name: ix_puzzles_due_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_due_at ON public.puzzles USING btree (due_at);


--
-- Name: ix_puzzles_pending_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_pending_listed_at_id ON public.puzzles USING btree (pending, listed_at, id);


--
-- Name: ix_puzzles_state_kind_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_state_kind_listed_at_id ON public.puzzles USING btree (state, kind, listed_at, id);


--
-- Name: ix_puzzles_state_listed_at_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_state_listed_at_id ON public.puzzles USING btree (state, listed_at, id);


--
-- Name: ix_revisions_kid; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_revisions_kid ON public.revisions USING btree (kid);


--
-- Name: ix_revisions_rules; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_revisions_rules ON public.revisions USING btree (rules);


--
-- Name: ix_takedowns_author; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_takedowns_author ON public.takedowns USING btree (author);


--
-- Name: ix_takedowns_unapplied; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_takedowns_unapplied ON public.takedowns USING btree (unapplied);


--
-- Name: answers fk_answers_puzzle_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.answers
    ADD CONSTRAINT fk_answers_puzzle_id FOREIGN KEY (puzzle_id, cid) REFERENCES public.revisions(puzzle_id, cid) ON DELETE CASCADE;


--
-- Name: puzzles fk_puzzles_author; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.puzzles
    ADD CONSTRAINT fk_puzzles_author FOREIGN KEY (author) REFERENCES public.authors(did);


--
-- Name: revisions fk_revisions_puzzle_id; Type: FK CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.revisions
    ADD CONSTRAINT fk_revisions_puzzle_id FOREIGN KEY (puzzle_id) REFERENCES public.puzzles(id) ON DELETE CASCADE;


--
-- PostgreSQL database dump complete
--

\unrestrict X6HBhbc8800uOv4Iz6yfSMI6LS3dYYTTzIrFmfXLIZz35qx9aL4kQQcDsiBQF5Q

