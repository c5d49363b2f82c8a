import type { Answer, Copy, Place, Question, QuestionKind } from './facts';

interface Form {
  prompt: (subject: string) => string;
  /** What is assumed until someone answers. */
  assumed: string;
  choices: { value: string; label: string }[] | null;
}

export const QUESTION_FORMS: Record<QuestionKind, Form> = {
  'volume-place': {
    prompt: (driver) => `Where do volumes of ${driver} keep their data?`,
    assumed: 'lost with any node or zone',
    choices: [
      { value: 'node', label: 'On one node' },
      { value: 'zone', label: 'In one zone, apart from any node' },
      { value: 'region', label: 'Across zones, synchronously' },
    ],
  },
  'copy-place': {
    prompt: (subject) => `Where are the copies made by ${subject} kept?`,
    assumed: 'lost with the data that they copy',
    choices: [
      { value: 'with-volume', label: 'With the volume' },
      { value: 'zone', label: 'Outside the cluster, in the same zone' },
      { value: 'region', label: 'Outside the cluster, across the region' },
      { value: 'everywhere', label: 'Outside the cluster, in another region' },
    ],
  },
  'bucket-region': {
    prompt: (bucket) => `Is ${bucket} in the same region as the cluster?`,
    assumed: 'lost with the region',
    choices: [
      { value: 'same', label: 'Yes, or it is not certain' },
      { value: 'other', label: 'No, it is in another region or in several' },
    ],
  },
  'bucket-lock': {
    prompt: (bucket) =>
      `For how long can nobody, not even an administrator, delete a backup in ${bucket}? If backups share data, as with kopia and restic, answer only if its locks are extended.`,
    assumed: 'not locked',
    choices: [
      { value: '0', label: 'It is not locked' },
      ...['1', '7', '14', '30', '90', '365'].map((days) => ({
        value: days,
        label: `At least ${days} day${days === '1' ? '' : 's'}`,
      })),
    ],
  },
  'whole-copy': {
    prompt: (subscriber) => `Does ${subscriber} hold all of the data?`,
    assumed: 'incomplete',
    choices: [
      { value: 'yes', label: 'Yes, every table and sequence' },
      { value: 'no', label: 'No, only some' },
    ],
  },
  'cluster-zone': {
    prompt: () => 'Some nodes carry no zone label. Which zone or data centre are they in?',
    assumed: 'in one zone with every other copy',
    choices: null,
  },
  'cluster-region': {
    prompt: () => 'Some nodes carry no region label. Which region are they in?',
    assumed: 'in one region with every other copy',
    choices: null,
  },
};

const answerTo = (question: Question, answers: Answer[]): string | undefined =>
  answers.find(({ kind, subject }) => kind === question.kind && subject === question.subject)?.value;

const CLUSTER_QUESTIONS = {
  zone: { kind: 'cluster-zone', subject: 'nodes' },
  region: { kind: 'cluster-region', subject: 'nodes' },
} as const;

const isUnlocated = (copy: Copy): boolean => copy.question?.kind === 'volume-place';

/** The copy as it is once the user's answers fill in what its source could not read. `live` has the ids of the volumes. */
export function withAnswers(copy: Copy, answers: Answer[], live = new Set<string>()): Copy {
  return withPlace(withLock(copy, answers), answers, live);
}

const lockQuestion = ({ lockUnknown }: Copy): Question[] =>
  lockUnknown === undefined ? [] : [{ kind: 'bucket-lock', subject: lockUnknown }];

/** A log's lock keeps moving on, and limits only how old a base may be. */
const FOR_NOW = Date.UTC(9999, 0);

function withLock(copy: Copy, answers: Answer[]): Copy {
  const [question] = lockQuestion(copy);
  const days = question && answerTo(question, answers);
  if (days === undefined) return copy;
  const lockSeconds = Number(days) * 86_400;
  const settled = { ...copy, lockUnknown: undefined };
  if (lockSeconds === 0) return settled;
  return copy.needsBase
    ? { ...settled, lockSeconds, lockedUntil: FOR_NOW }
    : { ...settled, lockedUntil: (copy.dataTime ?? 0) + lockSeconds * 1000 };
}

/** "The same zone" as data that is tied to no single one is some zone, not none. */
const named = (name: string | undefined): string | undefined => (name === '*' ? undefined : name);

function withPlace(copy: Copy, answers: Answer[], live: Set<string>): Copy {
  if (answers.length === 0 && !copy.question) return copy;
  const placed = withClusterPlace(copy, answers);
  const answer = copy.question && answerTo(copy.question, answers);
  if (!copy.question || answer === undefined) {
    // Volumes that are used in two zones may be on one storage array.
    const { node, zone, ...wider } = placed.place ?? {};
    return isUnlocated(copy) ? { ...placed, place: wider } : placed;
  }
  const settled = { ...placed, question: undefined };
  const { place = {} } = placed;
  const zone = answer === 'zone' ? named(place.zone) : '*';
  switch (copy.question.kind) {
    case 'whole-copy':
      return { ...settled, partial: answer !== 'yes' };
    case 'bucket-region':
      return answer === 'other' ? { ...settled, place: { ...place, region: '*' } } : settled;
    case 'volume-place':
      return answer === 'node' ? settled : { ...settled, place: { ...place, node: '*', zone } };
    default: {
      if (answer === 'with-volume') return settled;
      const region = answer === 'everywhere' ? '*' : named(place.region);
      return {
        ...settled,
        // It no longer needs the volume, but an increment still needs what came before it.
        needs: copy.kind === 'log' ? copy.needs : copy.needs?.filter((id) => !live.has(id)),
        storage: undefined,
        place: { node: '*', zone, region, cluster: '*' },
      };
    }
  }
}

const isUnlabelled = (place: Place | undefined, key: 'zone' | 'region'): boolean =>
  place?.cluster === 'self' && place[key] === undefined && !place[`${key}Varies`];

function withClusterPlace(copy: Copy, answers: Answer[]): Copy {
  const fill = (place: Place | undefined): Place | undefined =>
    place?.cluster === 'self'
      ? {
          ...place,
          zone: isUnlabelled(place, 'zone') ? answerTo(CLUSTER_QUESTIONS.zone, answers) : place.zone,
          region: isUnlabelled(place, 'region') ? answerTo(CLUSTER_QUESTIONS.region, answers) : place.region,
        }
      : place;
  const storage = copy.storage && {
    ...copy.storage,
    copies: copy.storage.copies.map((replica) => ({ ...replica, place: fill(replica.place) })),
  };
  return { ...copy, place: fill(copy.place), storage };
}

/** What is still missing from a copy that has had its answers applied. */
export function openQuestions(copy: Copy): Question[] {
  const unlabelled = (['zone', 'region'] as const).filter(
    (key) => isUnlabelled(copy.place, key) && !(key === 'zone' && isUnlocated(copy)),
  );
  return [
    ...(copy.question ? [copy.question] : []),
    ...lockQuestion(copy),
    ...unlabelled.map((key) => CLUSTER_QUESTIONS[key]),
  ];
}
