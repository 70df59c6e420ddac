--
-- PostgreSQL database dump
--

\restrict Ag1KsXeWoJvbDYdyBDzzIu8WapPXww3AIFfwRZFgNwq0bsZifz6WZcjOxvy6O5p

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
-- Name: authors; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.authors (
    did text NOT NULL,
    account character varying(32) NOT NULL,
    reconciled_rev text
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
    error text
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
    event_count integer NOT NULL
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
    record bytea
);


--
-- Name: sealing_keys; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.sealing_keys (
    kid text NOT NULL
);


--
-- Name: events id; Type: DEFAULT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.events ALTER COLUMN id SET DEFAULT nextval('public.events_id_seq'::regclass);


--
-- Data for Name: alembic_version; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.alembic_version (version_num) FROM stdin;
0001
\.


--
-- Data for Name: answers; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.answers (puzzle_id, cid, answer_key) FROM stdin;
7cf6d11ccc45c43adc5f952e9661ec4a	bafyreigutngvjyd3oqmtmfdklqyizlprh4qrqydg26ztp4ugk7skre6jry	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
82cff097e8a739e4b16aee9da07e3037	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	{"version":1,"clues":[{"id":"Clues:A","answer":"FILES"},{"id":"Clues:B","answer":"ITEM"},{"id":"Clues:1","answer":"TIME FLIES"}],"finalAnswers":["TIME FLIES"],"board":{"type":"letters","rows":[["T","I","M","E",[]],["F","L","I","E","S"]]}}
ebbc8d6e5bd0281175335bf5bfa5b326	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	{"version":1,"clues":[{"id":"Across:1","answer":"CAB"},{"id":"Across:2","answer":"ORE"},{"id":"Across:3","answer":"WED"},{"id":"Down:1","answer":"COW"},{"id":"Down:2","answer":"ARE"},{"id":"Down:3","answer":"BED"}],"board":{"type":"letters","rows":[[[],[],[],[]],[[],"C","A","B"],[[],"O","R","E"],[[],"W","E","D"]]}}
40ad4352cebaa3cd86cd43219e1eebe8	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	{"version":1,"clues":[{"id":"Across:1","answer":"CAB"},{"id":"Across:5","answer":"OREO"},{"id":"Across:6","answer":"WED"},{"id":"Across:7","answer":"HELP"},{"id":"Down:1","answer":"COW"},{"id":"Down:2","answer":"ARE"},{"id":"Down:3","answer":"BED"},{"id":"Down:4","answer":"SOUP"}],"board":{"type":"letters","rows":[["C","A","B","S"],["O","R","E","O"],["W","E","D","U"],["H","E","L","P"]]}}
83c79e0fb0fd1dbad43d957bd0bce37b	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	{"version":1,"board":{"type":"runs","rows":[[[1,"G"]],[[3,"G"]],[[5,"G"]],[[1,"B"]],[[2,"G"],[1,"B"],[2,"G"]]],"columns":[[[1,"G"],[1,"G"]],[[2,"G"],[1,"G"]],[[3,"G"],[2,"B"]],[[2,"G"],[1,"G"]],[[1,"G"],[1,"G"]]],"omitted":[]},"explanation":"A tree on a lawn."}
a552cf9eb968de79cd97c0d45e4eca9a	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	{"version":1,"clues":[{"id":"Across:1","answer":"CAMEO"},{"id":"Across:3","answer":"ALIBI"},{"id":"Across:4","answer":"TOKEN"},{"id":"Down:1","answer":"CHART"},{"id":"Down:2","answer":"ONION"}],"finalAnswers":["Canto"],"misses":[["Stanza","Use only the circled letters and one A."]],"board":{"type":"letters","rows":[["C","A","M","E","O"],["H",[],[],[],"N"],["A","L","I","B","I"],["R",[],[],[],"O"],["T","O","K","E","N"]]},"explanation":"C, O, T and N, with an A, make CANTO."}
ac560b85276408f52440d340c8d6996e	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	{"version":1,"clues":[{"id":"Across:1","answer":"LEMON","explanation":"An anagram of MELON."},{"id":"Across:3","answer":"TRACE"},{"id":"Down:1","answer":"LEAST"},{"id":"Down:2","answer":"No one","explanation":"NOON and E."}],"board":{"type":"letters","rows":[["L","E","M","O","N"],["E",[],[],[],"O"],["A",[],[],[],"O"],["S",[],[],[],"N"],["T","R","A","C","E"]]}}
d0b574541f40be571fdfd79395d2c8e3	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	{"version":1,"clues":[{"id":"Across:1","answer":"ARK"},{"id":"Across:2","answer":"DIJK"},{"id":"Across:3","answer":"ANKER"}],"finalAnswers":["Rijn"],"board":{"type":"letters","rows":[["A","R","K",[],[]],["D","IJ","K",[],[]],["A","N","K","E","R"]]}}
57e2648061523d13054458d07165cf5a	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	{"version":1,"clues":[{"id":"c1","answer":"Sirius","alternates":["Dog Star"],"explanation":"Sirius is 8.6 light years away."},{"id":"c2","answer":"Milky Way","match":"Milky\\\\ Way"},{"id":"c3","answer":"Boötes"}],"openClues":true,"misses":[["Polaris","Famous, but far from the brightest."]],"explanation":"None of them needs a telescope."}
5576647a1dc6d0187d0b99cdc2b5e2e8	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	{"version":1,"board":{"type":"runs","rows":[[[1,"#"],[1,"#"]],[[5,"#"]],[[5,"#"]],[[3,"#"]],[[1,"#"]]],"columns":[[[2,"#"]],[[4,"#"]],[[4,"#"]],[[4,"#"]],[[2,"#"]]],"omitted":[]},"explanation":"A heart."}
765a26854652bc94a07b061143d1db1a	bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
a8359ccabe005618c6f5f71c89a37754	bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
11167f67bab48e8bf5253755b3c6e644	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
7ba1df30676fae5fe995159523451bd5	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
8f69c54530dc1573ce5a85f292c7d075	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
ee5fa30ac561ce11a03380cf897f47ca	bafyreigc3t3uoadcqpdh5ff443y7awn7qxjwf5md2he3bomrb2pq4m6ryy	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
e6497120834676cf8b045a0c5f3ff5ac	bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
923758a059499c5516e3313ed4e87f61	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
a8359ccabe005618c6f5f71c89a37754	bafyreicngnepgaq24gozotwnqwvnh4azrqqup22c7tctvyx2nrqnj7jd3m	{"version":1,"clues":[{"id":"a","answer":"Ouagadougou","alternates":["Wagadugu"],"explanation":"Once Wagadugu."},{"id":"b","answer":"Thimphu"}],"openClues":true,"misses":[["Timbuktu","That is in Mali."]]}
\.


--
-- Data for Name: authors; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.authors (did, account, reconciled_rev) FROM stdin;
did:plc:myjpktdeyk42z3lu6kvf52kq	active	3n5jd2vufkc25
did:plc:oyfr7bnms2umnkjhicqyuqfb	inactive	\N
\.


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.deliveries (puzzle_id, output, wanted, held, priority, publish_at, wanted_since, changed_at, attempts, retry_at, refused, error) FROM stdin;
7cf6d11ccc45c43adc5f952e9661ec4a	directory	7890dc31a1f7d47fa4dacf84d5581969.81e9dac5a6f5937d	7890dc31a1f7d47fa4dacf84d5581969.81e9dac5a6f5937d	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:17.539458+00	2026-12-25 19:23:17.623742+00	0	\N	f	\N
ac560b85276408f52440d340c8d6996e	directory	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.651222+00	2026-12-25 19:23:18.673763+00	0	\N	f	\N
7cf6d11ccc45c43adc5f952e9661ec4a	pds	7890dc31a1f7d47fa4dacf84d5581969.81e9dac5a6f5937d	7890dc31a1f7d47fa4dacf84d5581969.81e9dac5a6f5937d	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:17.539458+00	2026-12-25 19:23:17.666924+00	0	\N	f	\N
82cff097e8a739e4b16aee9da07e3037	directory	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:17.778041+00	2026-12-25 19:23:17.805213+00	0	\N	f	\N
ac560b85276408f52440d340c8d6996e	pds	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.651222+00	2026-12-25 19:23:18.714557+00	0	\N	f	\N
82cff097e8a739e4b16aee9da07e3037	pds	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:17.778041+00	2026-12-25 19:23:17.857446+00	0	\N	f	\N
ebbc8d6e5bd0281175335bf5bfa5b326	directory	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:17.986654+00	2026-12-25 19:23:18.024963+00	0	\N	f	\N
ebbc8d6e5bd0281175335bf5bfa5b326	pds	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:17.986654+00	2026-12-25 19:23:18.057068+00	0	\N	f	\N
40ad4352cebaa3cd86cd43219e1eebe8	directory	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.145251+00	2026-12-25 19:23:18.163815+00	0	\N	f	\N
d0b574541f40be571fdfd79395d2c8e3	directory	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.815746+00	2026-12-25 19:23:18.833944+00	0	\N	f	\N
40ad4352cebaa3cd86cd43219e1eebe8	pds	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.145251+00	2026-12-25 19:23:18.194989+00	0	\N	f	\N
83c79e0fb0fd1dbad43d957bd0bce37b	directory	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.328343+00	2026-12-25 19:23:18.356532+00	0	\N	f	\N
d0b574541f40be571fdfd79395d2c8e3	pds	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.815746+00	2026-12-25 19:23:18.864826+00	0	\N	f	\N
83c79e0fb0fd1dbad43d957bd0bce37b	pds	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.328343+00	2026-12-25 19:23:18.398977+00	0	\N	f	\N
a552cf9eb968de79cd97c0d45e4eca9a	directory	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.503125+00	2026-12-25 19:23:18.532777+00	0	\N	f	\N
a552cf9eb968de79cd97c0d45e4eca9a	pds	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.503125+00	2026-12-25 19:23:18.574148+00	0	\N	f	\N
57e2648061523d13054458d07165cf5a	directory	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.968436+00	2026-12-25 19:23:19.000012+00	0	\N	f	\N
57e2648061523d13054458d07165cf5a	pds	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:18.968436+00	2026-12-25 19:23:19.027109+00	0	\N	f	\N
5576647a1dc6d0187d0b99cdc2b5e2e8	directory	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:19.224213+00	2026-12-25 19:23:19.262769+00	0	\N	f	\N
5576647a1dc6d0187d0b99cdc2b5e2e8	pds	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:19.224213+00	2026-12-25 19:23:19.281707+00	0	\N	f	\N
765a26854652bc94a07b061143d1db1a	directory	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:19.511906+00	2026-12-25 19:23:19.529192+00	0	\N	f	\N
765a26854652bc94a07b061143d1db1a	pds	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:19.511906+00	2026-12-25 19:23:19.548753+00	0	\N	f	\N
8f69c54530dc1573ce5a85f292c7d075	directory	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:20.396309+00	2026-12-25 19:23:20.421277+00	0	\N	f	\N
8f69c54530dc1573ce5a85f292c7d075	pds	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:20.396309+00	2026-12-25 19:23:20.444997+00	0	\N	f	\N
11167f67bab48e8bf5253755b3c6e644	pds	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:26.454817+00	2026-12-25 19:23:26.685726+00	0	\N	f	\N
11167f67bab48e8bf5253755b3c6e644	directory	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:26.454817+00	2026-12-25 19:23:26.615295+00	0	\N	f	\N
923758a059499c5516e3313ed4e87f61	directory	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:30.538819+00	2026-12-25 19:23:30.592862+00	0	\N	f	\N
923758a059499c5516e3313ed4e87f61	pds	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:30.538819+00	2026-12-25 19:23:30.637078+00	0	\N	f	\N
a8359ccabe005618c6f5f71c89a37754	pds	\N	\N	\N	2027-02-23 19:23:30+00	2026-12-25 19:23:30.968377+00	2026-12-25 19:23:31.08521+00	0	\N	f	\N
a8359ccabe005618c6f5f71c89a37754	directory	\N	\N	\N	2027-02-23 19:23:30+00	2026-12-25 19:23:30.968377+00	2026-12-25 19:23:31.044549+00	0	\N	f	\N
06f7e3a4f41fa11ffa3fcf09c22a1e9e	directory	\N	\N	\N	2026-12-25 19:23:19.877704+00	2026-12-25 19:23:31.177762+00	2026-12-25 19:23:31.237898+00	0	\N	f	\N
06f7e3a4f41fa11ffa3fcf09c22a1e9e	pds	\N	\N	\N	2026-12-25 19:23:19.877704+00	2026-12-25 19:23:31.177762+00	2026-12-25 19:23:31.276153+00	0	\N	f	\N
7ba1df30676fae5fe995159523451bd5	directory	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:31.382512+00	2026-12-25 19:23:31.408594+00	0	\N	f	\N
7ba1df30676fae5fe995159523451bd5	pds	\N	\N	\N	2020-03-05 03:00:00+00	2026-12-25 19:23:31.382512+00	2026-12-25 19:23:31.437293+00	0	\N	f	\N
\.


--
-- Data for Name: events; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.events (id, puzzle_id, number, at, name, detail) FROM stdin;
1	7cf6d11ccc45c43adc5f952e9661ec4a	1	2026-12-25 19:23:17.539458+00	puzzle.published	{"cid": "bafyreigutngvjyd3oqmtmfdklqyizlprh4qrqydg26ztp4ugk7skre6jry", "problems": [], "publish_at": "2020-03-05T03:00:00.000Z"}
2	82cff097e8a739e4b16aee9da07e3037	1	2026-12-25 19:23:17.778041+00	puzzle.published	{"cid": "bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
3	ebbc8d6e5bd0281175335bf5bfa5b326	1	2026-12-25 19:23:17.986654+00	puzzle.published	{"cid": "bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
4	40ad4352cebaa3cd86cd43219e1eebe8	1	2026-12-25 19:23:18.145251+00	puzzle.published	{"cid": "bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
5	83c79e0fb0fd1dbad43d957bd0bce37b	1	2026-12-25 19:23:18.328343+00	puzzle.published	{"cid": "bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
6	a552cf9eb968de79cd97c0d45e4eca9a	1	2026-12-25 19:23:18.503125+00	puzzle.published	{"cid": "bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
7	ac560b85276408f52440d340c8d6996e	1	2026-12-25 19:23:18.651222+00	puzzle.published	{"cid": "bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
8	d0b574541f40be571fdfd79395d2c8e3	1	2026-12-25 19:23:18.815746+00	puzzle.published	{"cid": "bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
9	57e2648061523d13054458d07165cf5a	1	2026-12-25 19:23:18.968436+00	puzzle.published	{"cid": "bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
10	5576647a1dc6d0187d0b99cdc2b5e2e8	1	2026-12-25 19:23:19.224213+00	puzzle.published	{"cid": "bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
11	923758a059499c5516e3313ed4e87f61	1	2026-12-25 19:23:19.379959+00	puzzle.published	{"cid": "bafyreihihojdbhcvi3fh55gaqjohu5qwjdpw342tabnmqz46u33zoih7la", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
12	765a26854652bc94a07b061143d1db1a	1	2026-12-25 19:23:19.511906+00	puzzle.published	{"cid": "bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
13	a8359ccabe005618c6f5f71c89a37754	1	2026-12-25 19:23:19.681164+00	puzzle.published	{"cid": "bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
14	06f7e3a4f41fa11ffa3fcf09c22a1e9e	1	2026-12-25 19:23:19.881525+00	puzzle.published	{"cid": "bafyreigr3cxhmfa6sye6ekeptfyxlvem7zw3626hbwwifdk7gphibflowm", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
15	11167f67bab48e8bf5253755b3c6e644	1	2026-12-25 19:23:20.035926+00	puzzle.published	{"cid": "bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
16	7ba1df30676fae5fe995159523451bd5	1	2026-12-25 19:23:20.213887+00	puzzle.published	{"cid": "bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
17	8f69c54530dc1573ce5a85f292c7d075	1	2026-12-25 19:23:20.396309+00	puzzle.published	{"cid": "bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
18	11167f67bab48e8bf5253755b3c6e644	2	2026-12-25 19:23:26.454817+00	puzzle.withdrawn	{"reason": "denied", "cid": "bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
19	ee5fa30ac561ce11a03380cf897f47ca	1	2026-12-25 19:23:29.715109+00	puzzle.scheduled	{"cid": "bafyreigc3t3uoadcqpdh5ff443y7awn7qxjwf5md2he3bomrb2pq4m6ryy", "problems": [], "publish_at": "2027-01-01T19:23:02.000Z"}
20	e6497120834676cf8b045a0c5f3ff5ac	1	2026-12-25 19:23:30.225399+00	puzzle.draft	{"cid": "bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m", "problems": ["record-unsealed"], "publish_at": "3000-01-01T00:00:00.000Z"}
21	16f86a849205f14a315d61e6fb6e9cf1	1	2026-12-25 19:23:30.379273+00	puzzle.rejected	{"cid": "bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm", "problems": ["forbidden-field", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
22	923758a059499c5516e3313ed4e87f61	2	2026-12-25 19:23:30.538819+00	puzzle.updated	{"cid": "bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
23	765a26854652bc94a07b061143d1db1a	2	2026-12-25 19:23:30.823598+00	puzzle.edit_rejected	{"cid": "bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm", "problems": ["forbidden-field", "record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
24	a8359ccabe005618c6f5f71c89a37754	2	2026-12-25 19:23:30.968377+00	puzzle.scheduled	{"cid": "bafyreicngnepgaq24gozotwnqwvnh4azrqqup22c7tctvyx2nrqnj7jd3m", "problems": ["record-unsealed"], "publish_at": "2027-02-23T19:23:30.000Z"}
25	06f7e3a4f41fa11ffa3fcf09c22a1e9e	2	2026-12-25 19:23:31.177762+00	puzzle.withdrawn	{"reason": "deleted"}
26	7ba1df30676fae5fe995159523451bd5	2	2026-12-25 19:23:31.382512+00	puzzle.withdrawn	{"reason": "account-inactive", "cid": "bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy", "problems": ["record-unsealed"], "publish_at": "2020-03-05T03:00:00.000Z"}
\.


--
-- Data for Name: inbox; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.inbox (author, rkey, rev, forced, filings, attempts, retry_at, error) FROM stdin;
\.


--
-- Data for Name: notes; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.notes (name, value) FROM stdin;
login	{"did":"did:plc:lidykgfuvqsubs2uq36igtwr","accessJwt":"eyJ0eXAiOiJhdCtqd3QiLCJhbGciOiJIUzI1NiJ9.eyJzY29wZSI6ImNvbS5hdHByb3RvLmFjY2VzcyIsImF1ZCI6ImRpZDp3ZWI6bG9jYWxob3N0Iiwic3ViIjoiZGlkOnBsYzpsaWR5a2dmdXZxc3ViczJ1cTM2aWd0d3IiLCJpYXQiOjE3OTgyMjY1OTQsImV4cCI6MTc5ODIzMzc5NH0.nqyK3ykiUx6OxLPa2dpOYHihaethArowtmZk-eYoLmA","refreshJwt":"eyJ0eXAiOiJyZWZyZXNoK2p3dCIsImFsZyI6IkhTMjU2In0.eyJzY29wZSI6ImNvbS5hdHByb3RvLnJlZnJlc2giLCJhdWQiOiJkaWQ6d2ViOmxvY2FsaG9zdCIsInN1YiI6ImRpZDpwbGM6bGlkeWtnZnV2cXN1YnMydXEzNmlndHdyIiwianRpIjoiR2d4VDhzaURhRk1MVlJGbDR5NGlZSmRGODJwbVVod1BVeFlMOE1BckN2cyIsImlhdCI6MTc5ODIyNjU5NCwiZXhwIjoxODA2MDAyNTk0fQ.Y_3i46M1c2VmZqoGEx8pPWoCn4CcuC6HoCQbSzIxLMo","login":"994957f72249ec9007d3249612999533"}
policy	54b127e49aa87600d61fc3cd60c1d7ac
cursor	{"stream": ["firehose", "ws://127.0.0.1:34273", "us.puzzling.puzzle"], "cursor": 83}
pulse	
\.


--
-- Data for Name: puzzles; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.puzzles (id, uri, author, rev, first_seen_at, changed_at, latest_cid, published_cid, retracted, edition, state, reason, standing, listed_at, due_at, confirmed_at, unconfirmed_since, event_count) FROM stdin;
7cf6d11ccc45c43adc5f952e9661ec4a	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/sealed-to-old-key	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2simdc25	2026-12-25 19:23:17.534547+00	2026-12-25 19:23:17.539458+00	bafyreigutngvjyd3oqmtmfdklqyizlprh4qrqydg26ztp4ugk7skre6jry	bafyreigutngvjyd3oqmtmfdklqyizlprh4qrqydg26ztp4ugk7skre6jry	f	7890dc31a1f7d47fa4dacf84d5581969.81e9dac5a6f5937d	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
82cff097e8a739e4b16aee9da07e3037	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/acrostic	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2te56s25	2026-12-25 19:23:17.774165+00	2026-12-25 19:23:17.778041+00	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	f	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
ebbc8d6e5bd0281175335bf5bfa5b326	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/arrowword	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2tkhdk25	2026-12-25 19:23:17.98416+00	2026-12-25 19:23:17.986654+00	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	f	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
40ad4352cebaa3cd86cd43219e1eebe8	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/barred	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2tpodc25	2026-12-25 19:23:18.142605+00	2026-12-25 19:23:18.145251+00	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	f	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
83c79e0fb0fd1dbad43d957bd0bce37b	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/color-nonogram	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2tvdxs25	2026-12-25 19:23:18.326528+00	2026-12-25 19:23:18.328343+00	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	f	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
a552cf9eb968de79cd97c0d45e4eca9a	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/crossword	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2u2c6c25	2026-12-25 19:23:18.49931+00	2026-12-25 19:23:18.503125+00	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	f	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
ac560b85276408f52440d340c8d6996e	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/cryptic	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2u7cdc25	2026-12-25 19:23:18.648519+00	2026-12-25 19:23:18.651222+00	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	f	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
d0b574541f40be571fdfd79395d2c8e3	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/filippine	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2udzp225	2026-12-25 19:23:18.813212+00	2026-12-25 19:23:18.815746+00	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	f	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
57e2648061523d13054458d07165cf5a	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/list	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2uivx225	2026-12-25 19:23:18.964698+00	2026-12-25 19:23:18.968436+00	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	f	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
5576647a1dc6d0187d0b99cdc2b5e2e8	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/nonogram	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2uorh225	2026-12-25 19:23:19.219495+00	2026-12-25 19:23:19.224213+00	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	f	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
8f69c54530dc1573ce5a85f292c7d075	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/undated	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2vufkc25	2026-12-25 19:23:20.394643+00	2026-12-25 19:23:20.396309+00	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	f	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
11167f67bab48e8bf5253755b3c6e644	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/denied	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd2vjez225	2026-12-25 19:23:20.033036+00	2026-12-25 19:23:26.454817+00	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	f	\N	withdrawn	denied	denied	2020-03-05 03:00:00+00	\N	\N	\N	2
ee5fa30ac561ce11a03380cf897f47ca	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/sealed-scheduled	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd36lyss25	2026-12-25 19:23:29.711942+00	2026-12-25 19:23:29.715109+00	bafyreigc3t3uoadcqpdh5ff443y7awn7qxjwf5md2he3bomrb2pq4m6ryy	\N	t	\N	scheduled	\N	good	2027-01-01 19:23:02+00	2027-01-01 19:23:02+00	\N	\N	1
e6497120834676cf8b045a0c5f3ff5ac	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/draft	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd3743hk25	2026-12-25 19:23:30.223212+00	2026-12-25 19:23:30.225399+00	bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m	\N	t	\N	draft	\N	good	3000-01-01 00:00:00+00	\N	\N	\N	1
16f86a849205f14a315d61e6fb6e9cf1	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/rejected	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd37eb6k25	2026-12-25 19:23:30.378036+00	2026-12-25 19:23:30.379273+00	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	\N	t	\N	rejected	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	1
765a26854652bc94a07b061143d1db1a	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/edit-rejected	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd37ra7s25	2026-12-25 19:23:19.510493+00	2026-12-25 19:23:30.823598+00	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae	f	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	2
a8359ccabe005618c6f5f71c89a37754	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/postponed	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd37vgyc25	2026-12-25 19:23:19.67961+00	2026-12-25 19:23:30.968377+00	bafyreicngnepgaq24gozotwnqwvnh4azrqqup22c7tctvyx2nrqnj7jd3m	bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi	t	\N	scheduled	\N	good	2027-02-23 19:23:30+00	2027-02-23 19:23:30+00	\N	\N	2
06f7e3a4f41fa11ffa3fcf09c22a1e9e	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/deleted	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd3a5cws25	2026-12-25 19:23:19.877704+00	2026-12-25 19:23:31.177762+00	\N	\N	t	\N	withdrawn	deleted	good	2026-12-25 19:23:19.877704+00	\N	\N	\N	2
7ba1df30676fae5fe995159523451bd5	at://did:plc:oyfr7bnms2umnkjhicqyuqfb/us.puzzling.puzzle/deactivated	did:plc:oyfr7bnms2umnkjhicqyuqfb	3n5jd2vobb225	2026-12-25 19:23:20.210309+00	2026-12-25 19:23:31.382512+00	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	f	\N	withdrawn	account-inactive	account-inactive	2020-03-05 03:00:00+00	\N	\N	\N	2
923758a059499c5516e3313ed4e87f61	at://did:plc:myjpktdeyk42z3lu6kvf52kq/us.puzzling.puzzle/clue-removed	did:plc:myjpktdeyk42z3lu6kvf52kq	3n5jd37ie2225	2026-12-25 19:23:19.377869+00	2026-12-25 19:23:30.538819+00	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	f	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	published	\N	good	2020-03-05 03:00:00+00	\N	\N	\N	2
\.


--
-- Data for Name: revisions; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.revisions (puzzle_id, cid, rules, kid, publish_at, valid, edition, size, kind, title, problems, public_form, clue_memory, record) FROM stdin;
7cf6d11ccc45c43adc5f952e9661ec4a	bafyreigutngvjyd3oqmtmfdklqyizlprh4qrqydg26ztp4ugk7skre6jry	043c4206dcc1cfa42da92c032881be94	KUyURlbE_H0YYfSDcm3KobtmowY_DZgUMei4_uZoWoo	2020-03-05 03:00:00+00	t	7890dc31a1f7d47fa4dacf84d5581969.81e9dac5a6f5937d	1692	list	sealed-to-old-key	[]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"sealed-to-old-key","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa46524747970657275732e70757a7a6c696e672e70757a7a6c65667365616c65647903fc65794a68624763694f694a46513052494c555654496977695a57356a496a6f69515449314e6b644454534973496d74705a434936496b74566556565362474a465830677757566c6d5530526a62544e4c62324a306257393357563945576d6456545756704e463931576d3958623238694c434a7a645749694f694a6b615751366347786a4f6d3135616e42726447526c655773304d6e6f7a6248553261335a6d4e544a7263534973496d56776179493665794a6a636e59694f694a514c5449314e694973496e67694f694a32526d567954314e5a627a4258656a6852646c59346445646659336c7a4d5546735955646a575739794d7a6734626d68734c5841334e5535724969776965534936496d744e52546374533278524d335259546b4e72636d5231646d6c534f47316a593370555a3363795645705a4d48457764323477587a55345a6a51694c434a7264486b694f694a4651794a3966512e2e753941587937585f4769415049315a412e7069476c5445644975685a354b564b7446546b386a70754976474b5a7457455271377432754b6d512d41526a385873574c5f645973346e744e43485845744764564b7a5472636650584e37656f4d30754f2d774b30534579432d3232437166416748776169596d344e7676736466634e776f474a483959367263734f4e3436574e623568624f357579567370754c3532557358766b2d594d7758733366704559595f5a4234746157674d6943657a73787451337765483945754b554549626c316e6e706e596e364b536a747a496e754639796273775645586945764170436d6f474e4a6a4868784379324530387a502d515a46766e304f44355a3074626c48334b413650543730353053574664696976386f5f3578644f56574e644d6430684f5a69525151614844796866613133524b46694d35676f716f5065377265686a2d574b436654696738354b7057477455617350586e59585150726b654e75614f6731357253476a71497231314b4f7772684b6c353978754767696178704f3378654c66364c74755332394d674d7642596f6d4d5231626e62705743372d666c6d314b4d7a2d736753666365696948546c49366f647556644650527446464b71525044575161674541415550594976415a4b696550364d2d566f714e493335694e732d344b4d514d474b537454496e4567765f774b4c584654512d2d334f6b797754786c2d5f72776e71504c644a5f565f6d6439666c31486f723641693946764f697a365a74395959324d655634734d65614966496651614a3449634b494a715f5a4e68577639426932725f4c3841397465366d384834467352673636337365615839444f537164636a6b376835672d41715a373061544974562e7079333931653751766c6c484b63426246663158425169637265617465644174781b323032362d31322d32355431393a32333a31362e3737363135325a697075626c69736841747818323032302d30332d30355430333a30303a30302e3030305a
82cff097e8a739e4b16aee9da07e3037	bafyreibrev7n3hw24ke5kid6itdwk3btkf3722g7wu3sdgxnaifzppfbvi	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	0492612e2f12337a38b6bd451f3cc858.87ea2547aa5e0f9d	1758	acrostic	A Saying	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/acrostic#1","http://ipuz.org/crossword#1"],"title":"A Saying","author":"A. Setter","dimensions":{"width":5,"height":2},"puzzle":[["1B","2A","3B","4B","#"],["5A","6A","7B","8A","9A"]],"clues":{"Clues":[{"label":"A","clue":"Tools for smoothing nails","cells":[[0,1],[1,0],[1,1],[3,1],[4,1]],"us.puzzling:id":"Clues:A"},{"label":"B","clue":"Entry on a list","cells":[[2,1],[0,0],[3,0],[2,0]],"us.puzzling:id":"Clues:B"}],"Clues:Quote":[{"clue":"[QUOTE]","cells":[[0,0],[1,0],[2,0],[3,0],[0,1],[1,1],[2,1],[3,1],[4,1]],"us.puzzling:id":"Clues:1"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7902997b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f6163726f737469632331222c2022687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c20227469746c65223a20224120536179696e67222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20327d2c202270757a7a6c65223a205b5b223142222c20223241222c20223342222c20223442222c202223225d2c205b223541222c20223641222c20223742222c20223841222c20223941225d5d2c2022736f6c7574696f6e223a205b5b2254222c202249222c20224d222c202245222c202223225d2c205b2246222c20224c222c202249222c202245222c202253225d5d2c2022636c756573223a207b22436c756573223a205b7b226c6162656c223a202241222c2022636c7565223a2022546f6f6c7320666f7220736d6f6f7468696e67206e61696c73222c202263656c6c73223a205b5b302c20315d2c205b312c20305d2c205b312c20315d2c205b332c20315d2c205b342c20315d5d7d2c207b226c6162656c223a202242222c2022636c7565223a2022456e747279206f6e2061206c697374222c202263656c6c73223a205b5b322c20315d2c205b302c20305d2c205b332c20305d2c205b322c20305d5d7d5d2c2022436c7565733a51756f7465223a205b7b22636c7565223a20225b51554f54455d222c202263656c6c73223a205b5b302c20305d2c205b312c20305d2c205b322c20305d2c205b332c20305d2c205b302c20315d2c205b312c20315d2c205b322c20315d2c205b332c20315d2c205b342c20315d5d7d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
ebbc8d6e5bd0281175335bf5bfa5b326	bafyreibeyev56lxf6t3komuul5ejhjsy7gizypnfcnppxpmr3g77k64gci	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	3a7894cceb0acd185dbc3ec0c5bf29bd.6e86f0c9abdcad60	2372	arrowword	Follow the Arrows	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","http://ipuz.org/crossword/arrowword#1"],"title":"Follow the Arrows","author":"A. Setter","dimensions":{"width":4,"height":4},"clueplacement":"blocks","puzzle":[["#","#","#","#"],["#",0,0,0],["#",0,0,0],["#",0,0,0]],"clues":{"Across":[{"clue":"Taxi","location":[0,1],"cells":[[1,1],[2,1],[3,1]],"us.puzzling:id":"Across:1"},{"clue":"Mined rock","location":[0,2],"cells":[[1,2],[2,2],[3,2]],"us.puzzling:id":"Across:2"},{"clue":"Marry","location":[0,3],"cells":[[1,3],[2,3],[3,3]],"us.puzzling:id":"Across:3"}],"Down":[{"clue":"Dairy animal","location":[1,0],"cells":[[1,1],[1,2],[1,3]],"us.puzzling:id":"Down:1"},{"clue":"Exist, for us","location":[2,0],"cells":[[2,1],[2,2],[2,3]],"us.puzzling:id":"Down:2"},{"clue":"Place to sleep","location":[3,0],"cells":[[3,1],[3,2],[3,3]],"us.puzzling:id":"Down:3"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a79039d7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c2022687474703a2f2f6970757a2e6f72672f63726f7373776f72642f6172726f77776f72642331225d2c20227469746c65223a2022466f6c6c6f7720746865204172726f7773222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20342c2022686569676874223a20347d2c2022636c7565706c6163656d656e74223a2022626c6f636b73222c202270757a7a6c65223a205b5b2223222c202223222c202223222c202223225d2c205b2223222c20302c20302c20305d2c205b2223222c20302c20302c20305d2c205b2223222c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2223222c202223222c202223222c202223225d2c205b2223222c202243222c202241222c202242225d2c205b2223222c20224f222c202252222c202245225d2c205b2223222c202257222c202245222c202244225d5d2c2022636c756573223a207b224163726f7373223a205b7b22636c7565223a202254617869222c20226c6f636174696f6e223a205b302c20315d2c202263656c6c73223a205b5b312c20315d2c205b322c20315d2c205b332c20315d5d7d2c207b22636c7565223a20224d696e656420726f636b222c20226c6f636174696f6e223a205b302c20325d2c202263656c6c73223a205b5b312c20325d2c205b322c20325d2c205b332c20325d5d7d2c207b22636c7565223a20224d61727279222c20226c6f636174696f6e223a205b302c20335d2c202263656c6c73223a205b5b312c20335d2c205b322c20335d2c205b332c20335d5d7d5d2c2022446f776e223a205b7b22636c7565223a2022446169727920616e696d616c222c20226c6f636174696f6e223a205b312c20305d2c202263656c6c73223a205b5b312c20315d2c205b312c20325d2c205b312c20335d5d7d2c207b22636c7565223a202245786973742c20666f72207573222c20226c6f636174696f6e223a205b322c20305d2c202263656c6c73223a205b5b322c20315d2c205b322c20325d2c205b322c20335d5d7d2c207b22636c7565223a2022506c61636520746f20736c656570222c20226c6f636174696f6e223a205b332c20305d2c202263656c6c73223a205b5b332c20315d2c205b332c20325d2c205b332c20335d5d7d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
40ad4352cebaa3cd86cd43219e1eebe8	bafyreietlh356chcmoqk6jskm7nbqcjhyg6k6piaiuzfsqdi34o35u3kqa	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	0c4a7e26979e99c23aaa791dba1a7d5a.32e6fc732e9fdafe	2285	barred	Behind Bars	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","https://libipuz.org/barred#1"],"title":"Behind Bars","author":"A. Setter","dimensions":{"width":4,"height":4},"styles":{"T":{"barred":"T"},"L":{"barred":"L"},"TL":{"barred":"TL"}},"puzzle":[[1,2,3,{"cell":4,"style":"L"}],[5,0,0,0],[6,0,0,{"cell":0,"style":"L"}],[{"cell":7,"style":"T"},{"cell":0,"style":"T"},{"cell":0,"style":"T"},0]],"clues":{"Across":[{"number":1,"clue":"Taxi","us.puzzling:id":"Across:1"},{"number":5,"clue":"Sandwich biscuit","us.puzzling:id":"Across:5"},{"number":6,"clue":"Marry","us.puzzling:id":"Across:6"},{"number":7,"clue":"Lend a hand","us.puzzling:id":"Across:7"}],"Down":[{"number":1,"clue":"Dairy animal","us.puzzling:id":"Down:1"},{"number":2,"clue":"Exist, for us","us.puzzling:id":"Down:2"},{"number":3,"clue":"Place to sleep","us.puzzling:id":"Down:3"},{"number":4,"clue":"Broth","us.puzzling:id":"Down:4"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7902d57b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c202268747470733a2f2f6c69626970757a2e6f72672f6261727265642331225d2c20227469746c65223a2022426568696e642042617273222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20342c2022686569676874223a20347d2c20227374796c6573223a207b224c223a207b22626172726564223a20224c227d2c202254223a207b22626172726564223a202254227d7d2c202270757a7a6c65223a205b5b312c20322c20332c207b2263656c6c223a20342c20227374796c65223a20224c227d5d2c205b352c20302c20302c20305d2c205b362c20302c20302c207b2263656c6c223a20302c20227374796c65223a20224c227d5d2c205b7b2263656c6c223a20372c20227374796c65223a202254227d2c207b2263656c6c223a20302c20227374796c65223a202254227d2c207b2263656c6c223a20302c20227374796c65223a202254227d2c20305d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c202242222c202253225d2c205b224f222c202252222c202245222c20224f225d2c205b2257222c202245222c202244222c202255225d2c205b2248222c202245222c20224c222c202250225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c202254617869225d2c205b352c202253616e64776963682062697363756974225d2c205b362c20224d61727279225d2c205b372c20224c656e6420612068616e64225d5d2c2022446f776e223a205b5b312c2022446169727920616e696d616c225d2c205b322c202245786973742c20666f72207573225d2c205b332c2022506c61636520746f20736c656570225d2c205b342c202242726f7468225d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
83c79e0fb0fd1dbad43d957bd0bce37b	bafyreieqhuf7oeztupuqigkbwxlpa4m5eybddmksv56ctxjn5xcg5s5a3u	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	ba298f83e0c30a11c169bbbb393113eb.39464acf227d9214	1645	color-nonogram	In the Park	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["https://puzzling.us/ipuz/nonogram#1"],"title":"In the Park","author":"A. Setter","dimensions":{"width":5,"height":5},"styles":{"G":{"color":"#2e8b57"},"B":{"color":"#8b5a2b"}},"us.puzzling:rowclues":[[{"count":1,"style":"G"}],[{"count":3,"style":"G"}],[{"count":5,"style":"G"}],[{"count":1,"style":"B"}],[{"count":2,"style":"G"},{"count":1,"style":"B"},{"count":2,"style":"G"}]],"us.puzzling:columnclues":[[{"count":1,"style":"G"},{"count":1,"style":"G"}],[{"count":2,"style":"G"},{"count":1,"style":"G"}],[{"count":3,"style":"G"},{"count":2,"style":"B"}],[{"count":2,"style":"G"},{"count":1,"style":"G"}],[{"count":1,"style":"G"},{"count":1,"style":"G"}]],"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7901b17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b2268747470733a2f2f6c69626970757a2e6f72672f6e6f6e6f6772616d2331222c202268747470733a2f2f6c69626970757a2e6f72672f636f6c6f726e6f6e6f6772616d2331225d2c20227469746c65223a2022496e20746865205061726b222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c20227374796c6573223a207b2247223a207b22636f6c6f72223a202223326538623537227d2c202242223a207b22636f6c6f72223a202223386235613262227d7d2c202270757a7a6c65223a205b5b302c20302c202247222c20302c20305d2c205b302c202247222c202247222c202247222c20305d2c205b2247222c202247222c202247222c202247222c202247225d2c205b302c20302c202242222c20302c20305d2c205b2247222c202247222c202242222c202247222c202247225d5d2c20226578706c616e6174696f6e223a2022412074726565206f6e2061206c61776e2e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
a552cf9eb968de79cd97c0d45e4eca9a	bafyreienfg7vuvjxrv6at5inazrijbji6f42gpmalzazigt7l6y5hkniam	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	078352ced3d68fae7861e38d53de6dc2.6d105346f7c79c03	2558	crossword	Four Corners	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1"],"title":"Four Corners","author":"A. Setter","intro":"Add an A to the circled letters and rearrange them to name a part of a long poem.","dimensions":{"width":5,"height":5},"styles":{"ring":{"shapebg":"circle"}},"puzzle":[[{"cell":1,"style":"ring"},0,0,0,{"cell":2,"style":"ring"}],[0,"#","#","#",0],[3,0,0,0,0],[0,"#","#","#",0],[{"cell":4,"style":"ring"},0,0,0,{"cell":0,"style":"ring"}]],"clues":{"Across":[{"number":1,"clue":"Brief part for a star","us.puzzling:id":"Across:1"},{"number":3,"clue":"Proof of being <i>elsewhere</i>","us.puzzling:id":"Across:3"},{"number":4,"clue":"Coin for a slot","us.puzzling:id":"Across:4"}],"Down":[{"number":1,"clue":"Sailor's map","us.puzzling:id":"Down:1"},{"number":2,"clue":"Bulb that brings tears","us.puzzling:id":"Down:2"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7903d97b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331225d2c20227469746c65223a2022466f757220436f726e657273222c2022617574686f72223a2022412e20536574746572222c2022696e74726f223a202241646420616e204120746f2074686520636972636c6564206c65747465727320616e64207265617272616e6765207468656d20746f206e616d6520612070617274206f662061206c6f6e6720706f656d2e222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c20227374796c6573223a207b2272696e67223a207b2273686170656267223a2022636972636c65227d7d2c202270757a7a6c65223a205b5b7b2263656c6c223a20312c20227374796c65223a202272696e67227d2c20302c20302c20302c207b2263656c6c223a20322c20227374796c65223a202272696e67227d5d2c205b302c202223222c202223222c202223222c20305d2c205b332c20302c20302c20302c20305d2c205b302c202223222c202223222c202223222c20305d2c205b7b2263656c6c223a20342c20227374796c65223a202272696e67227d2c20302c20302c20302c207b2263656c6c223a20302c20227374796c65223a202272696e67227d5d5d2c2022736f6c7574696f6e223a205b5b2243222c202241222c20224d222c202245222c20224f225d2c205b2248222c202223222c202223222c202223222c20224e225d2c205b2241222c20224c222c202249222c202242222c202249225d2c205b2252222c202223222c202223222c202223222c20224f225d2c205b2254222c20224f222c20224b222c202245222c20224e225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c20224272696566207061727420666f7220612073746172225d2c205b332c202250726f6f66206f66206265696e67203c693e656c736577686572653c2f693e225d2c205b342c2022436f696e20666f72206120736c6f74225d5d2c2022446f776e223a205b5b312c20225361696c6f722773206d6170225d2c205b322c202242756c622074686174206272696e6773207465617273225d5d7d2c2022616e73776572223a202243616e746f222c20226d6973736573223a207b225374616e7a61223a2022557365206f6e6c792074686520636972636c6564206c65747465727320616e64206f6e6520412e227d2c20226578706c616e6174696f6e223a2022432c204f2c205420616e64204e2c207769746820616e20412c206d616b652043414e544f2e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
ac560b85276408f52440d340c8d6996e	bafyreih5gfjufcszew3syybsvsyap2i7a4wtaf3enqkts5piinrszmwut4	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	407c2afd584b431fd20c1fc3e75976d7.47521be9718a4839	2269	cryptic	Small Change	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","http://ipuz.org/crossword/crypticcrossword#1"],"title":"Small Change","author":"A. Setter","dimensions":{"width":5,"height":5},"showenumerations":true,"puzzle":[[1,0,0,0,2],[0,"#","#","#",0],[0,"#","#","#",0],[0,"#","#","#",0],[3,0,0,0,0]],"clues":{"Across":[{"number":1,"clue":"Fruit from a chopped melon","enumeration":"5","us.puzzling:id":"Across:1"},{"number":3,"clue":"Faint sign of a broken crate","enumeration":"5","us.puzzling:id":"Across:3"}],"Down":[{"number":1,"clue":"Stale mixture is the smallest","enumeration":"5","us.puzzling:id":"Down:1"},{"number":2,"clue":"Nobody at midday, heading east","enumeration":"2 3","us.puzzling:id":"Down:2"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a79039e7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c2022687474703a2f2f6970757a2e6f72672f63726f7373776f72642f6372797074696363726f7373776f72642331225d2c20227469746c65223a2022536d616c6c204368616e6765222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c202273686f77656e756d65726174696f6e73223a20747275652c202270757a7a6c65223a205b5b312c20302c20302c20302c20325d2c205b302c202223222c202223222c202223222c20305d2c205b302c202223222c202223222c202223222c20305d2c205b302c202223222c202223222c202223222c20305d2c205b332c20302c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b224c222c202245222c20224d222c20224f222c20224e225d2c205b2245222c202223222c202223222c202223222c20224f225d2c205b2241222c202223222c202223222c202223222c20224f225d2c205b2253222c202223222c202223222c202223222c20224e225d2c205b2254222c202252222c202241222c202243222c202245225d5d2c2022636c756573223a207b224163726f7373223a205b7b226e756d626572223a20312c2022636c7565223a202246727569742066726f6d20612063686f70706564206d656c6f6e222c2022656e756d65726174696f6e223a202235222c20226578706c616e6174696f6e223a2022416e20616e616772616d206f66204d454c4f4e2e227d2c207b226e756d626572223a20332c2022636c7565223a20224661696e74207369676e206f6620612062726f6b656e206372617465222c2022656e756d65726174696f6e223a202235227d5d2c2022446f776e223a205b7b226e756d626572223a20312c2022636c7565223a20225374616c65206d6978747572652069732074686520736d616c6c657374222c2022656e756d65726174696f6e223a202235227d2c207b226e756d626572223a20322c2022636c7565223a20224e6f626f6479206174206d69646461792c2068656164696e672065617374222c2022656e756d65726174696f6e223a2022322033222c2022616e73776572223a20224e6f206f6e65222c20226578706c616e6174696f6e223a20224e4f4f4e20616e6420452e227d5d7d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
d0b574541f40be571fdfd79395d2c8e3	bafyreie7xj7ppw3rcd3akvnfmink4xrw7r3d765ugqxe3dnikopgygpb6y	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	643ce21f48a68876e0ef87cc9c439195.1d6d60fe8eddbb46	2178	filippine	Op het water	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/crossword#1","https://libipuz.org/filippine#1"],"title":"Op het water","author":"A. Setter","dimensions":{"width":5,"height":3},"intro":"De gemarkeerde kolom geeft de oplossing.","org.libipuz:locale":"nl_NL","org.libipuz:charset":["A","B","C","D","E","F","G","H","I","IJ","J","K","L","M","N","O","P","Q","R","S","T","U","V","W","X","Y","Z"],"puzzle":[[1,{"cell":0,"style":{"highlight":true}},0,null,null],[2,{"cell":0,"style":{"highlight":true}},0,null,null],[3,{"cell":0,"style":{"highlight":true}},0,0,0]],"clues":{"Across":[{"number":1,"clue":"Schip van Noach","us.puzzling:id":"Across:1"},{"number":2,"clue":"Houdt het water tegen","us.puzzling:id":"Across:2"},{"number":3,"clue":"Houdt een schip op zijn plaats","us.puzzling:id":"Across:3"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7903687b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f63726f7373776f72642331222c202268747470733a2f2f6c69626970757a2e6f72672f66696c697070696e652331225d2c20227469746c65223a20224f7020686574207761746572222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20337d2c2022696e74726f223a202244652067656d61726b6565726465206b6f6c6f6d206765656674206465206f706c6f7373696e672e222c20226f72672e6c69626970757a3a6c6f63616c65223a20226e6c5f4e4c222c20226f72672e6c69626970757a3a63686172736574223a205b2241222c202242222c202243222c202244222c202245222c202246222c202247222c202248222c202249222c2022494a222c20224a222c20224b222c20224c222c20224d222c20224e222c20224f222c202250222c202251222c202252222c202253222c202254222c202255222c202256222c202257222c202258222c202259222c20225a225d2c202270757a7a6c65223a205b5b312c207b2263656c6c223a20302c20227374796c65223a207b22686967686c69676874223a20747275657d7d2c20302c206e756c6c2c206e756c6c5d2c205b322c207b2263656c6c223a20302c20227374796c65223a207b22686967686c69676874223a20747275657d7d2c20302c206e756c6c2c206e756c6c5d2c205b332c207b2263656c6c223a20302c20227374796c65223a207b22686967686c69676874223a20747275657d7d2c20302c20302c20305d5d2c2022736f6c7574696f6e223a205b5b2241222c202252222c20224b222c206e756c6c2c206e756c6c5d2c205b2244222c2022494a222c20224b222c206e756c6c2c206e756c6c5d2c205b2241222c20224e222c20224b222c202245222c202252225d5d2c2022636c756573223a207b224163726f7373223a205b5b312c202253636869702076616e204e6f616368225d2c205b322c2022486f7564742068657420776174657220746567656e225d2c205b332c2022486f7564742065656e207363686970206f70207a696a6e20706c61617473225d5d7d2c2022616e73776572223a202252696a6e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
57e2648061523d13054458d07165cf5a	bafyreiai3l5zoxrj37qkqj47fgtsymtpruyrawumzbcjtylun2tdxu4dgi	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	524789073ae76eaf38552fdb0aad06d0.2e684ffd001aaea6	2157	list	Look Up	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"Look Up","author":"A. Setter","intro":"Name each sight in the night sky.","us.puzzling:enumerationstyle":"count","clues":{"Clues":[{"us.puzzling:id":"c1","clue":"The brightest star after the Sun","enumeration":"6"},{"us.puzzling:id":"c2","clue":"Our own galaxy, <i>seen from inside</i>","enumeration":"5 3"},{"us.puzzling:id":"c3","clue":"The herdsman, with Arcturus at his knee","enumeration":"6"}]},"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{"c1":["The brightest star after the Sun","Sirius"],"c2":["Our own galaxy, <i>seen from inside</i>","Milky Way"],"c3":["The herdsman, with Arcturus at his knee","Boötes"]}	\\xa4646970757a7903737b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20224c6f6f6b205570222c2022617574686f72223a2022412e20536574746572222c2022696e74726f223a20224e616d65206561636820736967687420696e20746865206e6967687420736b792e222c20226578706c616e6174696f6e223a20224e6f6e65206f66207468656d206e6565647320612074656c6573636f70652e222c202275732e70757a7a6c696e673a656e756d65726174696f6e7374796c65223a2022636f756e74222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a20226331222c2022636c7565223a2022546865206272696768746573742073746172206166746572207468652053756e222c2022656e756d65726174696f6e223a202236222c2022616e73776572223a2022536972697573222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b22446f672053746172225d2c20226578706c616e6174696f6e223a202253697269757320697320382e36206c6967687420796561727320617761792e227d2c207b2275732e70757a7a6c696e673a6964223a20226332222c2022636c7565223a20224f7572206f776e2067616c6178792c203c693e7365656e2066726f6d20696e736964653c2f693e222c2022656e756d65726174696f6e223a2022352033222c2022616e73776572223a20224d696c6b7920576179222c202275732e70757a7a6c696e673a6d61746368223a20224d696c6b795c5c20576179227d2c207b2275732e70757a7a6c696e673a6964223a20226333222c2022636c7565223a20225468652068657264736d616e2c207769746820417263747572757320617420686973206b6e6565222c2022656e756d65726174696f6e223a202236222c2022616e73776572223a2022426f5c7530306636746573227d5d7d2c20226d6973736573223a207b22506f6c61726973223a202246616d6f75732c20627574206661722066726f6d20746865206272696768746573742e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
5576647a1dc6d0187d0b99cdc2b5e2e8	bafyreiggmoqcrcolbvsd5mijtkioug563tsbeqekf6e7vfwdyu3ayl5nqy	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	0113ec63c8a66ad0cad5a936a358c0c5.1073c7f5d288c685	1143	nonogram	With Feeling	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["https://puzzling.us/ipuz/nonogram#1"],"title":"With Feeling","author":"A. Setter","dimensions":{"width":5,"height":5},"us.puzzling:rowclues":[[{"count":1},{"count":1}],[{"count":5}],[{"count":5}],[{"count":3}],[{"count":1}]],"us.puzzling:columnclues":[[{"count":2}],[{"count":4}],[{"count":4}],[{"count":4}],[{"count":2}]],"volatile":{"us.puzzling":""},"date":"03/04/2020"}	{}	\\xa4646970757a7901427b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b2268747470733a2f2f6c69626970757a2e6f72672f6e6f6e6f6772616d2331225d2c20227469746c65223a202257697468204665656c696e67222c2022617574686f72223a2022412e20536574746572222c202264696d656e73696f6e73223a207b227769647468223a20352c2022686569676874223a20357d2c202270757a7a6c65223a205b5b302c202223222c20302c202223222c20305d2c205b2223222c202223222c202223222c202223222c202223225d2c205b2223222c202223222c202223222c202223222c202223225d2c205b302c202223222c202223222c202223222c20305d2c205b302c20302c202223222c20302c20305d5d2c20226578706c616e6174696f6e223a2022412068656172742e227d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
765a26854652bc94a07b061143d1db1a	bafyreicg62i3marjxajjabgza5c3m4g7bgvxwgf6ykukg7hvmo4pzarhae	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	09a57c2626683a022d30358e6b8e44bb.be0430ef60e5e1f8	1228	list	edit-rejected	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"edit-rejected","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d67b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022656469742d72656a6563746564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
a8359ccabe005618c6f5f71c89a37754	bafyreighk3hcoum2h456xjtl3qzfje5etichp7yqhn45xyloufr2kvt7oi	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	82ebb5cf4a1fda265a425afa5b3c8991.9a7860c89436396c	1220	list	postponed	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"postponed","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d27b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022706f7374706f6e6564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
11167f67bab48e8bf5253755b3c6e644	bafyreigmoxyxgcp2lpfobsdlgzxcdn4xoaa5dmfgj6cyplbd7ezqpgthey	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	3cbd0cf55bb035ac627b580a284b4b34.9ec1a01dcd5339c6	1214	list	denied	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"denied","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901cf7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202264656e696564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
7ba1df30676fae5fe995159523451bd5	bafyreihpk74ltgneyq72oyuaug7i4jj4ldjwmq6bzjpys2epxe6kg64cuy	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	1e0bc03afe43549a02bfbcb209c4d9ad.1dd5ba18075c4fbf	1224	list	deactivated	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"deactivated","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d47b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20226465616374697661746564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
8f69c54530dc1573ce5a85f292c7d075	bafyreihjpzboqtmhto4rzpqljzj73qgxgdnjb7rsrut3butttbcqk3pvsu	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	8b601206e1f8b1ef213d669a361c81ce.8334be11601a22d0	1179	list	undated	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"undated","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa3646970757a7901d07b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022756e6461746564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030
ee5fa30ac561ce11a03380cf897f47ca	bafyreigc3t3uoadcqpdh5ff443y7awn7qxjwf5md2he3bomrb2pq4m6ryy	043c4206dcc1cfa42da92c032881be94	k_ueZP5MOzW11Zu9hBquqogQAU6iCMGIVAYTxr7f59E	2027-01-01 19:23:02+00	t	69a8dd3e368fb1670ffa7a124fdd988c.9077732154845e4b	1690	list	sealed-scheduled	[]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"sealed-scheduled","date":"01/01/2027","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa46524747970657275732e70757a7a6c696e672e70757a7a6c65667365616c65647903fb65794a68624763694f694a46513052494c555654496977695a57356a496a6f69515449314e6b644454534973496d74705a434936496d7466645756615544564e543370584d54466164546c6f516e46316357396e555546564e6d6c445455644a566b465a564868794e3259314f5555694c434a7a645749694f694a6b615751366347786a4f6d3135616e42726447526c655773304d6e6f7a6248553261335a6d4e544a7263534973496d56776179493665794a6a636e59694f694a514c5449314e694973496e67694f694a45626a4e4e576c4246625646315a7a6870623170355347524664323968546e6c46566a5a46576c5645556e42774e3167744d45313155334a7a4969776965534936496b317654584e45543059795831417a4d306836626b565562564a425a7a46746246396a4d334e47526b56706556644a583031505a554e79575763694c434a7264486b694f694a4651794a3966512e2e6634436d34704a424e5348382d6a624e2e516f30524d674956347a63786150477a5a31634f6f344e3049323561637a586e75737a44367473534735354c2d48746f49546a69686d6d7532687543587767725949597761704c6a4b3146366736634d5a51485173675f5874736b495576314b642d534f3630394d785f4d495342345a4a4c4c79736345335f79676e6a336467724f426f4f387630456446486d467253536142545f3738323947587a4f374d6563695139346a6b543930355a5a326435645870553745764f4879724d7a344e704b7649716264465f794a727236627442386f52667247584171634147645555745f524d4f46786e7a334b4b42434649476b564d6b694c72732d4a763473633369784d7251463637497a7952732d34772d4b6b646a4c434344514972496638535743793252534f3636686250615f58436c425842626d536954725869686e667a364b4541477056755a4d4a77575a63783948394f31376f6a5966622d37573568732d2d44434f6652484c4a6c517730546645703954376771536f754179706c7632343156366f324e4e5541726f34515f673758476f316d7a36464f417543776545704b7631786774367278514f494133486f536747562d464245434c6c36345f6861384559694157686353576e2d7a4f4c6d6848524e6a32576b42594839753150564d696a614b4a5168516b7369316e5a544a7936514a6279454f625f4463586d63596376546b586b426a32777a43365250314e4a4d5a4e5f6a657239392d49334a62747a306b7438736c626b657464645a675162657258675f4f6f6569674b4b524d3374334c5a45773835505a546842394a69575a4275776952614c3262614937704430434e5036732d5434415f673341327064454b452e5232304253664d686e30373835784b3366537956445169637265617465644174781b323032362d31322d32355431393a32333a32392e3438313238335a697075626c69736841747818323032372d30312d30315431393a32333a30322e3030305a
e6497120834676cf8b045a0c5f3ff5ac	bafyreigg4j3rzkzuyafchzjf5ylpgwewmnts5dqri4q6tedzn54pqldf6m	043c4206dcc1cfa42da92c032881be94	\N	3000-01-01 00:00:00+00	t	b4af5baa19613bf8f8057e19a1d409a5.ba7e4ccc109a66bd	1212	list	draft	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"draft","date":"12/31/2999","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901ce7b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20226472616674222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819333030302d30312d30315430303a30303a30302b30303a3030
16f86a849205f14a315d61e6fb6e9cf1	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	f	\N	837	\N	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "error", "code": "forbidden-field", "path": "/checksum", "message": "Remove the checksum: short answers can be worked out from it."}, {"severity": "error", "code": "forbidden-field", "path": "/randomize", "message": "The list kind does not define this field. Remove it."}]	\N	\N	\\xa4646970757a7901f87b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202242726f6b656e222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d2c2022636865636b73756d223a205b2273616c74225d2c202272616e646f6d697a65223a20747275657d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
923758a059499c5516e3313ed4e87f61	bafyreihd53mtfgynwxij4ue7zih6gx7h2gsc53x5d34tnhrrlhvnxtj4qy	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	t	6c16717b1b6ae441dc6f9af0ef3dbe46.b1e87fa4b29faef6	1241	list	Capitals	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"Capitals","date":"03/04/2020","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"],"c":["Of Peru","Lima"]}	\\xa4646970757a7901d17b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a20224361706974616c73222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
765a26854652bc94a07b061143d1db1a	bafyreid7x76gqmvujcqlhh2m5f5cjrng5wzqhwtcyjqypksup5r2kj5wvm	043c4206dcc1cfa42da92c032881be94	\N	2020-03-05 03:00:00+00	f	\N	837	\N	\N	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}, {"severity": "error", "code": "forbidden-field", "path": "/checksum", "message": "Remove the checksum: short answers can be worked out from it."}, {"severity": "error", "code": "forbidden-field", "path": "/randomize", "message": "The list kind does not define this field. Remove it."}]	\N	\N	\\xa4646970757a7901f87b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a202242726f6b656e222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d2c2022636865636b73756d223a205b2273616c74225d2c202272616e646f6d697a65223a20747275657d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032302d30332d30355430333a30303a30302b30303a3030
a8359ccabe005618c6f5f71c89a37754	bafyreicngnepgaq24gozotwnqwvnh4azrqqup22c7tctvyx2nrqnj7jd3m	043c4206dcc1cfa42da92c032881be94	\N	2027-02-23 19:23:30+00	t	98ae3461395ae8c2292aad7219a2cb33.8bbad2d0de6e6b54	1220	list	postponed	[{"severity": "warning", "code": "record-unsealed", "path": "/ipuz", "message": "Anyone can read the answers in a plain `ipuz`. Seal it, and write `sealed` in its place."}]	{"version":"http://ipuz.org/v2","kind":["http://ipuz.org/answer#1","https://puzzling.us/ipuz/list#1"],"title":"postponed","date":"02/23/2027","clues":{"Clues":[{"us.puzzling:id":"a","clue":"Of Burkina Faso"},{"us.puzzling:id":"b","clue":"Of Bhutan"}]},"volatile":{"us.puzzling":""}}	{"a":["Of Burkina Faso","Ouagadougou"],"b":["Of Bhutan","Thimphu"]}	\\xa4646970757a7901d27b2276657273696f6e223a2022687474703a2f2f6970757a2e6f72672f7632222c20226b696e64223a205b22687474703a2f2f6970757a2e6f72672f616e737765722331222c202268747470733a2f2f70757a7a6c696e672e75732f6970757a2f6c6973742331225d2c2022766f6c6174696c65223a207b2275732e70757a7a6c696e67223a2022227d2c20227469746c65223a2022706f7374706f6e6564222c202264617465223a202230312f30312f31393939222c2022636c756573223a207b22436c756573223a205b7b2275732e70757a7a6c696e673a6964223a202261222c2022636c7565223a20224f66204275726b696e61204661736f222c2022616e73776572223a20224f75616761646f75676f75222c20226578706c616e6174696f6e223a20224f6e63652057616761647567752e222c202275732e70757a7a6c696e673a616c7465726e61746573223a205b225761676164756775225d7d2c207b2275732e70757a7a6c696e673a6964223a202262222c2022636c7565223a20224f662042687574616e222c2022616e73776572223a20225468696d706875227d5d7d2c20226d6973736573223a207b2254696d62756b7475223a20225468617420697320696e204d616c692e227d7d6524747970657275732e70757a7a6c696e672e70757a7a6c65696372656174656441747819323032302d30332d30355430333a30303a30302b30303a3030697075626c69736841747819323032372d30322d32335431393a32333a33302b30303a3030
\.


--
-- Data for Name: sealing_keys; Type: TABLE DATA; Schema: public; Owner: -
--

COPY public.sealing_keys (kid) FROM stdin;
KUyURlbE_H0YYfSDcm3KobtmowY_DZgUMei4_uZoWoo
k_ueZP5MOzW11Zu9hBquqogQAU6iCMGIVAYTxr7f59E
\.


--
-- Name: events_id_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.events_id_seq', 26, true);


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
-- Name: ix_deliveries_output_priority_publish_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_deliveries_output_priority_publish_at ON public.deliveries USING btree (output, priority, publish_at);


--
-- Name: ix_events_puzzle_id; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_events_puzzle_id ON public.events USING btree (puzzle_id);


--
-- Name: ix_puzzles_author; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_author ON public.puzzles USING btree (author);


--
-- Name: ix_puzzles_due_at; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX ix_puzzles_due_at ON public.puzzles USING btree (due_at);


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

\unrestrict Ag1KsXeWoJvbDYdyBDzzIu8WapPXww3AIFfwRZFgNwq0bsZifz6WZcjOxvy6O5p

